import type { Channel, Talk } from '../../model/program';
import { Transcript } from '../transcript';

/** On a terminal, the interactor reads this byte (ENQ) each time that the program waits for input. */
const WAITING_MARK = 0x05;
const QUESTION_MARK = 0x3f;

/** Carries bytes between a student's program and an interactor, and notes which of them ended first. */
export class Relay {
  readonly transcript: Transcript;
  interactorEndedFirst = false;
  /** Whether the program ran out of time while the interactor was still computing its reply. */
  keptProgramWaiting = false;
  wasDeadlock = false;
  private programState: 'running' | 'waiting' | 'ended' = 'running';
  private isInteractorWaiting = false;
  /** Whether the program has asked for input since it last got any. Another of its threads may still print. */
  private hasAsked = false;
  private wasAnswerOwed = false;
  private listening?: Promise<void>;

  constructor(
    private readonly program: Channel,
    private readonly isTerminal: boolean,
  ) {
    this.transcript = new Transcript(isTerminal);
  }

  /** Serves as the `Partner` of the interactor's own run. Returns when the interactor ends, with a placeholder verdict. */
  async join(interactor: Channel): Promise<Talk> {
    this.listening ??= this.carryOutput(interactor);
    for (let heard = await interactor.read(); heard !== 'ended'; heard = await interactor.read()) {
      this.isInteractorWaiting = heard === 'waiting';
      this.checkForDeadlock();
      if (heard === 'waiting') continue;
      this.keptProgramWaiting ||= this.wasAnswerOwed;
      if (this.programState === 'ended') continue;
      this.programState = 'running';
      this.hasAsked = false;
      this.transcript.add('partner', heard);
      this.program.write(heard);
    }
    this.interactorEndedFirst = this.programState !== 'ended';
    return { verdict: 'pass', transcript: '', wasFirst: false };
  }

  /** Closes the program's input, and waits for it to end. */
  async finish(): Promise<void> {
    this.program.closeInput();
    await this.listening;
  }

  private checkForDeadlock(): void {
    if (this.hasAsked && this.isInteractorWaiting) this.program.noteDeadlock?.();
  }

  private async carryOutput(interactor: Channel): Promise<void> {
    const tell = (bytes: Buffer): void => {
      this.isInteractorWaiting = false;
      interactor.write(bytes);
    };
    for (let heard = await this.program.read(); heard !== 'ended'; heard = await this.program.read()) {
      this.programState = heard === 'waiting' ? heard : 'running';
      if (heard !== 'waiting') {
        this.transcript.add('program', heard);
        tell(this.isTerminal ? withoutMarks(heard) : heard);
      } else if (this.isTerminal) tell(Buffer.of(WAITING_MARK));
      this.hasAsked ||= heard === 'waiting';
      this.checkForDeadlock();
    }
    // A program that ends while it is blocked on its input has been ended by a limit.
    const wasBlocked = this.programState === 'waiting' && !this.interactorEndedFirst;
    this.wasDeadlock = wasBlocked && this.isInteractorWaiting;
    this.wasAnswerOwed = wasBlocked && !this.isInteractorWaiting;
    this.programState = 'ended';
    interactor.closeInput();
  }
}

function withoutMarks(bytes: Buffer): Buffer {
  return bytes.includes(WAITING_MARK)
    ? Buffer.from(bytes.map((byte) => (byte === WAITING_MARK ? QUESTION_MARK : byte)))
    : bytes;
}
