import { CREAM, GOLD, INK, RED, SNOW, TEAL, disc, line, oval, pair, patch } from "./brush";

export const insects = {
  bee: [
    oval("#b5d6e8", 7, -11, 5.5, 9, 30),
    oval("#d5e9f3", -1, -12, 5.5, 9, -12),
    patch(INK, "M16 3L23 6L16 9Z"),
    oval(GOLD, 2, 6, 16, 11.5),
    line(INK, 4, "M0-3.5Q3 6 0 15.5M9-2Q12 6 9 14"),
    disc(INK, -13, 4, 7.5),
    line(INK, 1.1, "M-15-2Q-16-9-20-10"),
    disc(SNOW, -15, 3, 1.6),
  ],
  ladybug: [
    pair(line(INK, 1.3, "M3-15L8-21M13-3L20-6M14 5H21M12 12L18 17")),
    disc(INK, 0, -10, 7.5),
    disc(RED, 0, 4, 15.5),
    line(INK, 1.2, "M0-11V19"),
    pair(
      disc(INK, 6, -3, 2.6),
      disc(INK, 10, 5, 2.4),
      disc(INK, 5, 12, 2.6),
      disc(SNOW, 3, -14, 1.3),
    ),
  ],
  butterfly: [
    pair(
      patch("#d9703a", "M0 0C20-2 22 18 10 18Q2 17 0 0"),
      patch("#f09a3e", "M0 0C4-24 28-22 21-6Q17 3 0 2"),
      disc(SNOW, 15, -10, 3.2),
      disc(INK, 15, -10, 1.4),
      disc(CREAM, 10, 10, 2.4),
      line(INK, 0.9, "M0-8Q1-16 5-19"),
    ),
    oval(INK, 0, 2, 2.2, 12),
  ],
  dragonfly: [
    pair(
      oval("#93c8e0", 12, -9, 11.5, 3.8, -12),
      oval("#b3a6e0", 11, 0, 10.5, 3.6, 14),
      line(SNOW, 0.6, "M2-7L21-11M2-2L19 2"),
    ),
    line(TEAL, 3, "M0 0V21"),
    oval(TEAL, 0, -5, 3.4, 7),
    pair(disc("#24567e", 2.5, -14, 3.2)),
    line(CREAM, 1, "M-1 7h2M-1 12h2M-1 17h2"),
  ],
};
