import type { Assignment } from '../assignments/assignment';
import { DEFAULT_KIND } from '../assignments/catalogue';
import type { Inputs } from '../assignments/inputs';
import { openWorkshop, type WorkshopOptions } from '../assignments/workshop';
import type { Settings } from '../suite/settings';

/** One assignment, opened for making new cases. */
export interface Workbench {
  assignment: Assignment;
  inputs: Inputs;
}

export async function withWorkbench<T>(
  settings: Settings,
  options: WorkshopOptions,
  secrets: string[],
  work: (bench: Workbench) => Promise<T>,
): Promise<T> {
  const workshop = openWorkshop(options, () => secrets);
  let assignment: Assignment | undefined;
  try {
    assignment = await DEFAULT_KIND.open({ ...settings, run: undefined, build: undefined }, workshop);
    return await work({ assignment, inputs: await assignment.inputs!([]) });
  } finally {
    await assignment?.close();
    await workshop.close();
  }
}
