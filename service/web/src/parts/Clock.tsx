import { useEffect, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { classes } from "../parts/classes";
import { duration } from "../words";

const URGENT_SECONDS = 10;

/** The time left in this turn. `limit` bounds it, should this device's clock be behind. */
export function Clock({ deadline, limit }: { deadline: string; limit: number }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const left = Math.min(limit, Math.max(0, Math.ceil((Date.parse(deadline) - Date.now()) / 1000)));
  return (
    <span class={classes("clock", left <= URGENT_SECONDS && "urgent")} role="timer">
      <Icon name="clock" />
      {left >= 3600
        ? duration(left)
        : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`}
    </span>
  );
}
