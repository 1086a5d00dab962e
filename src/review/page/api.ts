// Requests to the server. The paths are relative, so each carries the token that is in the page's own address.
import type { CommandReply, ReviewCommand, ReviewState, Sharer, StudentWork } from '../protocol';

const TIMEOUT_MS = 15_000;

const NO_ANSWER = 'grade review is not answering. If it has stopped, start it again and open its new address';

async function request<T>(route: string, query: Record<string, string>, command?: ReviewCommand): Promise<T> {
  const sent = command && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(command),
  };
  const signal = command?.kind === 'publish' ? undefined : AbortSignal.timeout(TIMEOUT_MS);
  const { isOk, text } = await fetch(`${route}?${new URLSearchParams(query)}`, { ...sent, signal })
    .then(async (response) => ({ isOk: response.ok, text: await response.text() }))
    .catch(() => ({ isOk: false, text: NO_ANSWER }));
  if (!isOk) throw new Error(text);
  return (text ? JSON.parse(text) : undefined) as T;
}

export const api = {
  state: (student: string) => request<ReviewState>('state', { student }),
  stateSince: (student: string, since: string) => request<ReviewState | undefined>('state', { student, since }),
  work: (student: string) => request<StudentWork>('work', { student }),
  sharers: (cause: string) => request<Sharer[]>('sharers', { cause }),
  run: (student: string, command: ReviewCommand) => request<CommandReply>('command', { student }, command),
};
