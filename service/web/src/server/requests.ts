/** Requests as component state. */
import { useEffect, useState } from "preact/hooks";

interface Answer<T> {
  /** The latest answer, which stays while the next one loads. */
  value?: T | undefined;
  error?: unknown;
}

/** Asks again whenever `inputs` change, and drops the answer to the question before. */
export function useAnswer<T>(ask: (signal: AbortSignal) => Promise<T>, inputs: unknown[]) {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const asking = new AbortController();
    const { signal } = asking;
    ask(signal).then(
      (value) => signal.aborted || setAnswer({ value }),
      (error: unknown) => signal.aborted || setAnswer({ error }),
    );
    return () => asking.abort();
  }, [...inputs, tries]);
  return { ...answer, again: () => setTries((count) => count + 1) };
}

/** Runs one request at a time, so a double click does not act twice. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  async function run(action: () => Promise<void>) {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error });
    }
  }
  return { ...state, run };
}
