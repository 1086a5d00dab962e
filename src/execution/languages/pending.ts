// Until the sandbox can show a folder and warn a job.
import { Machine } from '../machine';

declare module '../machine' {
  interface Machine {
    show(paths: readonly string[]): void;
  }
}
declare module '../process/job' {
  interface Job {
    warnsBeforeKill?: NodeJS.Signals;
  }
}
Machine.prototype.show ??= () => undefined;
