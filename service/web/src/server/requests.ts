/** Requests as component state. */
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

/** An answer to the question before may stay this long, so that a quick one does not flicker. */
const GRACE_MILLISECONDS = 150;

interface Answer<T> {
  question?: object;
  value?: T | undefined;
  error?: unknown;
}

/**
 * Asks whenever `inputs` change, on `again`, and `every` so many milliseconds after an answer.
 * `value` is never that of earlier inputs for more than a moment; `latest` may be.
 */
export function useAnswer<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  every?: number,
) {
  const question = useMemo(() => ({}), inputs);
  const [answer, setAnswer] = useState<Answer<T>>({});
  const [overdue, setOverdue] = useState(false);
  const [tries, setTries] = useState(0);
  const again = () => setTries((count) => count + 1);
  useEffect(() => {
    const asking = new AbortController();
    const { signal } = asking;
    let timer = setTimeout(() => setOverdue(true), GRACE_MILLISECONDS);
    function settle(outcome: Answer<T>) {
      if (signal.aborted) return;
      clearTimeout(timer);
      setAnswer((before) => ({ ...before, ...outcome }));
      setOverdue(!!outcome.error);
      if (every) timer = setTimeout(again, every);
    }
    ask(signal).then(
      (value) => settle({ question, value, error: undefined }),
      (error: unknown) => settle({ error }),
    );
    return () => {
      asking.abort();
      clearTimeout(timer);
    };
  }, [question, tries]);
  const { value: latest, error } = answer;
  return {
    value: answer.question === question || !overdue ? latest : undefined,
    latest,
    error,
    again,
  };
}

/** Runs one request at a time, so a double click does not act twice. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const running = useRef(false);
  async function run(action: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error });
    }
    running.current = false;
  }
  const onSubmit = (action: () => Promise<unknown>) => (event: Event) => {
    event.preventDefault();
    void run(action);
  };
  return { ...state, run, onSubmit };
}

/** A list that grows by a page on `more`, which is there while the server has one. */
export function usePages<Item>(
  ask: (cursor: string | undefined, signal: AbortSignal) => Promise<[Item[], string | null]>,
  inputs: unknown[],
) {
  const [count, setCount] = useState(1);
  const pages = useMemo<[Item[], string | null][]>(() => [], inputs);
  const answer = useAnswer(
    async (signal) => {
      while (pages.length < count && pages.at(-1)?.[1] !== null)
        pages.push(await ask(pages.at(-1)?.[1] ?? undefined, signal));
    },
    [pages, count],
  );
  const items = pages.length ? pages.flatMap(([page]) => page) : undefined;
  const more = pages.at(-1)?.[1] ? () => setCount(pages.length + 1) : undefined;
  return { items, more, error: answer.error, again: answer.again };
}
