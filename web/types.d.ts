// The shapes that the page's modules share. The server's are described in docs/api.md.

type Card = string;
/** `hand:N`, `payoff`, `side:N` or `centre:N`. On the table also `their-payoff` and `their-side:N`. */
type Place = string;
type Move = { from: Place; to: Place };

type Rules = { payoff: number; centre_piles: number; jokers: boolean; wild_barred: string[]; stock_out: string };
type Named = { name: string | null; cpu: string | null };
type Player = Named & {
  payoff: { count: number; top: Card | null };
  hand: Card[] | null;
  hand_count: number;
  sides: Card[][];
};
type Heading = { id: string; status: string; opponent: string; you: number | null; turn: number; turns: number };
type Summary = Heading & { players: (Named & { payoff_left: number })[] };
type View = Heading & {
  seeded: boolean;
  rules: Rules;
  stock: number;
  can_undo: boolean;
  centre: Card[][];
  players: Player[];
  result: { winner: number | null; reason: string } | null;
};

type Moved = Move & { type: "play" | "discard"; seat: number; card: Card };
type GameEvent =
  | Moved
  | { type: "draw"; seat: number; count: number }
  | { type: "recycle"; pile: number }
  | { type: "undo"; seat: number };

type Op = { op: "add" | "remove" | "replace"; path: string; value?: unknown };
type Rematch = { offered: number[]; game: string | null };
type Message =
  | { type: "snapshot"; v: number; state: View; build: string }
  | { type: "patch"; v: number; ops: Op[]; events: GameEvent[]; ack?: string }
  | { type: "ack"; ack: string }
  | { type: "error"; id: string | null; code: string }
  | { type: "pong"; v: number }
  | ({ type: "rematch" } & Rematch);

type Action = ({ type: "move" } & Move) | { type: "undo" } | { type: "resign" };
/** What someone at the table asks for. */
type Wish = Action | { type: "skip" } | { type: "keys" } | { type: "result" };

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

/** Draws a screen into `root`. It stops whatever it started when `signal` aborts. */
type PageScreen = (root: HTMLElement, signal: AbortSignal) => void;
type Child = Node | string | false | null | undefined;
