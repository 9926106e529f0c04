import { Icon } from "../art/Icon";
import { useSecondsUntil } from "../server/time";
import { duration } from "../words";
import { classes } from "./classes";

const URGENT_SECONDS = 10;

export function Clock({ deadline }: { deadline: string }) {
  const left = Math.max(0, useSecondsUntil(deadline));
  return (
    <span class={classes("clock", left <= URGENT_SECONDS && "urgent")} role="timer">
      <Icon name="clock" />
      {left >= 3600
        ? duration(left)
        : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`}
    </span>
  );
}
