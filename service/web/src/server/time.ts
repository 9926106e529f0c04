/** The server's time. Deadlines are in it, and a device's own clock can be minutes off. */
import { useEffect, useState } from "preact/hooks";
import { server } from "./client";

/** A call that took longer than twice this was retried, and its way back was not half of it. */
const LONGEST_WAY_BACK = 500;
let offset = 0;

export function serverNow(): number {
  return Date.now() + offset;
}

export async function askTheTime(signal?: AbortSignal): Promise<void> {
  const asked = performance.now();
  const { time } = await server().getServer({ signal });
  const wayBack = Math.min((performance.now() - asked) / 2, LONGEST_WAY_BACK);
  offset = Date.parse(time) + wayBack - Date.now();
}

/** The whole seconds until then, which count down. They are negative afterwards. */
export function useSecondsUntil(time: string): number {
  const left = () => Math.ceil((Date.parse(time) - serverNow()) / 1000);
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(left()), 250);
    return () => clearInterval(timer);
  }, [time]);
  return left();
}
