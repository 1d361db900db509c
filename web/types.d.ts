// The shapes that the page's modules share. The server's are described in docs/api.md.

type Card = string;
/** `hand:N`, `payoff`, `side:N` or `centre:N`. On the table also `their-payoff` and `their-side:N`. */
type Place = string;
type Move = { from: Place; to: Place };

type Rules = { payoff: number; centre_piles: number; jokers: boolean; wild_barred: string[]; stock_out: string };
type Named = {
  name: string | null;
  cpu?: string | null;
  bot?: boolean;
  former?: boolean /** The page's own: a CPU is named with its level. */;
  by_level?: boolean;
};
type Me = { id: string; name: string };
type Player = Named & {
  payoff: { count: number; top: Card | null };
  hand: Card[] | null;
  hand_count: number;
  sides: Card[][];
};
type Heading = {
  id: string;
  status: string;
  opponent: string;
  daily: string | null;
  you: number | null;
  /** The page's own: the seat that a spectator stands behind. */
  behind?: number;
  turn: number;
  turns: number;
};
type Summary = Heading & {
  turn_seconds: number | null;
  rematch_offered?: true;
  players: (Named & { payoff_left: number })[];
};
type View = Heading & {
  deal_hash: string;
  seeded: boolean;
  rated: boolean;
  void?: true;
  began: number | null;
  turn_seconds: number | null;
  deadline: number | null;
  missed: number[];
  rules: Rules;
  stock: number;
  can_undo: boolean;
  centre: Card[][];
  players: Player[];
  result: { winner: number | null; reason: string } | null;
};

type Moved = Move & { type: "play" | "discard"; seat: number; card: Card; by?: "clock" };
type GameEvent =
  | Moved
  | { type: "draw"; seat: number; count: number }
  | { type: "recycle"; pile: number }
  | { type: "undo"; seat: number };

type Op = { op: "add" | "remove" | "replace"; path: string; value?: unknown };
type Rematch = { offered: number[]; game: string | null };
type Presence = {
  online: boolean[];
  absent: boolean[];
  absent_at: (number | null)[];
  changed_at: number | null;
  spectators: number;
};
type Said = { seat: number; phrase: string };
type Rival = { kind: string; name: string | null; payoff_left: number; won_in: number | null };
type Race = { racing: number; par: number; rivals: Rival[] };
type DayCounts = { date: string; today: string; racing: number; finished: number };
type Message =
  | { type: "snapshot"; v: number; state: View; build: string; now?: number }
  | { type: "patch"; v: number; ops: Op[]; events: GameEvent[]; ack?: string }
  | { type: "ack"; ack: string }
  | { type: "error"; id: string | null; code: string }
  | { type: "pong"; v: number; now?: number }
  | ({ type: "presence" } & Presence)
  | ({ type: "said" } & Said)
  | ({ type: "race" } & Race)
  | ({ type: "day" } & DayCounts)
  | { type: "me"; player: Me | null; games: Summary[] }
  | { type: "game"; game: Summary }
  | { type: "site"; playing: number }
  | ({ type: "rematch" } & Rematch);

type Paged = { page: number; pages: number; total: number };
type Entry = Named & { rank: number; you: boolean };
type Board<E> = Paged & { entries: E[]; you: E | null };
type Run = Entry & { game: string; won: boolean; turns: number; payoff_left: number; seconds: number };
type Day = Board<Run> & {
  date: string;
  today: string;
  now: number;
  closes_at: number;
  next_deal_at: number;
  par: number | null;
  level: string | null;
  seed: string | null;
  racing: number;
  game: { id: string; status: string } | null;
  streak: number;
  streak_then: number;
};
type PastGame = {
  id: string;
  at: number;
  kind: string;
  outcome: string;
  opponent: Named;
  counted: boolean;
  void: boolean;
  day: string | null;
  rating_change: number | null;
};
type Results = Paged & {
  tallies: Record<string, Record<string, number>>;
  streak: number;
  best_streak: number;
  rating: { value: number; provisional: boolean } | null;
  past: PastGame[];
};

type Mistake = { turn: number; move: number; cost: number; reason: string; played: Move[]; better: Move[] };
type Review = { chances: { turn: number; chance: number }[]; mistakes: Mistake[] };

type Action = ({ type: "move" } & Move) | { type: "undo" } | { type: "resign" } | { type: "claim" };
/** What someone at the table asks for. */
type Wish = Action | { type: "skip" } | { type: "keys" } | { type: "result" } | { type: "hint" };

/** One picture of the game, and what led to it. */
type Frame = {
  v: number;
  view: View;
  events: GameEvent[];
  /** Where the cards lie whose moves the server has not answered yet. */
  pending: Place[];
  /** A snapshot; this page's own action or its answer; or a change made by someone else. */
  cause: "snapshot" | "own" | "other";
  refusal?: { code: string; move?: Move };
};

/** What the player has picked up, opened or been told, short of a move. */
type Choice = {
  selected?: Place;
  spread?: Place;
  /** A discard that waits for "End turn". */
  doubt?: { to: Place; why: "payoff" | "side" | "unseen" };
  refusal?: { code: string; at?: Place };
};

/** What the screen around the table adds to it. Lists of texts run from the longest wording to the shortest. */
type Caption = {
  story: string[];
  trouble?: { title: string; hints: string[] };
  offer?: string;
  /** Takes the place of the story. */
  warning?: string[];
  /** What a screen reader is told of a warning that keeps changing. */
  told?: string;
  /** What is said while the game can be claimed. */
  claim?: string[];
  /** Sits in that seat's bar, right of the title. */
  pill?: { element: HTMLElement; seat: number };
  /** A move to point out. */
  pointed?: Move;
  /** Whether a hint can be asked for. */
  hints?: boolean;
  /** The coach's words in the bar, and what a screen reader is told when they come. */
  tip?: { title?: string; words: string[]; told?: string };
};

/** Something that only some games have. Its panel shows beside the table, or else in the menu. */
type GamePart = { caption(view: View): Partial<Caption>; panel?(): HTMLElement };

/** Draws a screen into `root`. It stops whatever it started when `signal` aborts. */
type PageScreen = (root: HTMLElement, signal: AbortSignal) => void;
type Child = Node | string | false | null | undefined;

/** What the server says of itself in the shell. */
type Boot = {
  build: string;
  known: boolean;
  origin: string;
  languages: Record<string, string>;
  levels: string[];
  /** The files of each part, less those that the first screen has. */
  parts: Record<keyof Parts, string[]>;
};

/** The parts of the page that `lazy` loads. */
type Parts = {
  "screens/about/about.js": typeof import("./spite_web/screens/about/about.js");
  "screens/boards/boards.js": typeof import("./spite_web/screens/boards/boards.js");
  "screens/game/clock.js": typeof import("./spite_web/screens/game/clock.js");
  "screens/game/game.js": typeof import("./spite_web/screens/game/game.js");
  "screens/game/hint.js": typeof import("./spite_web/screens/game/hint.js");
  "screens/game/invitation.js": typeof import("./spite_web/screens/game/invitation.js");
  "screens/game/menu.js": typeof import("./spite_web/screens/game/menu.js");
  "screens/game/presence.js": typeof import("./spite_web/screens/game/presence.js");
  "screens/game/race.js": typeof import("./spite_web/screens/game/race.js");
  "screens/game/result.js": typeof import("./spite_web/screens/game/result.js");
  "screens/game/search.js": typeof import("./spite_web/screens/game/search.js");
  "screens/home/house.js": typeof import("./spite_web/screens/home/house.js");
  "screens/player/devices.js": typeof import("./spite_web/screens/player/devices.js");
  "screens/player/own.js": typeof import("./spite_web/screens/player/own.js");
  "screens/replay/replay.js": typeof import("./spite_web/screens/replay/replay.js");
  "screens/replay/review.js": typeof import("./spite_web/screens/replay/review.js");
  "screens/rules/rules.js": typeof import("./spite_web/screens/rules/rules.js");
  "screens/watch/watch.js": typeof import("./spite_web/screens/watch/watch.js");
  "widgets/day.js": typeof import("./spite_web/widgets/day.js");
  "widgets/missing.js": typeof import("./spite_web/widgets/missing.js");
  "widgets/tutorial.js": typeof import("./spite_web/widgets/tutorial.js");
};
