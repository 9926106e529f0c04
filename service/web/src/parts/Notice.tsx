import { links, useTitle } from "../routes";
import { advice } from "../server/advice";

/** A failure beside the thing that failed. Shows nothing without an error. */
export function Notice({ error, retry }: { error: unknown; retry?: () => void }) {
  if (!error) return null;
  return (
    <div class="notice" role="alert">
      <p>{advice(error)}</p>
      {retry && <button onClick={retry}>Try again</button>}
    </div>
  );
}

/** A failure that leaves nothing else to show. */
export function DeadEnd({ error, retry }: { error: unknown; retry: () => void }) {
  useTitle("That did not work");
  return (
    <section class="panel narrow">
      <h1>That did not work</h1>
      <Notice error={error} />
      <div class="buttons">
        <a class="button primary" href={links.home}>
          Back to the start
        </a>
        <button onClick={retry}>Try again</button>
      </div>
    </section>
  );
}

export function Loading() {
  return (
    <p class="loading" role="status">
      Setting the table…
    </p>
  );
}
