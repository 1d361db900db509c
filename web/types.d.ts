// The shapes that the page's modules share. The server's are in the namespace `Api`, which scripts/types makes.

/// <reference path="api.d.ts" />

type Card = string;
/** `hand:N`, `payoff`, `side:N` or `centre:N`. Another seat's has a prefix: see `prefixOf`. */
type Place = string;
type Move = Api.MoveJson;
type Rules = Api.RulesInForce;
type Animal = typeof import("./spite_web/rules/seats.js").ANIMALS[number];
type Level = NonNullable<Api.NewGame["level"]>;
type OfflineLevel = Exclude<Level, "expert">;

/** Anyone who can be named. `by_level` and `number` are the page's own, and tell CPUs apart. */
type Named = Pick<Api.Named, "name"> & Partial<Api.Named> & { by_level?: boolean; number?: number; namesake?: number };
type View = Omit<Api.GameView, "players"> & {
  players: (Api.SeatView & Named)[];
  /** This and the two below are the page's own. It is the seat that a spectator stands behind. */
  behind?: number;
  /** The game is played without the server. */
  offline?: true;
  /** It is what all who share the device may see. */
  shared?: true;
};
/** A game to start. One that is played on the device is later handed in for its `room`, with a member in each person's seat. */
type Wanted = Omit<Api.NewGame, "names"> & { names?: (string | null)[]; room?: string; members?: (string | null)[] };
/** Those who share a device. A seat has a name, or in a room a member's id; null is a CPU. */
type Party = { seats: (string | null)[]; rules?: Rules; head_starts?: Record<string, number>; at: number };
/** What is remembered of a room, so that a game for it can be dealt with no connection. */
type Roster = Pick<Api.RoomView, "id" | "name" | "rules"> & {
  members: (Named & { id: string; name: string; head_start?: number })[];
};
/** What a view and a summary both tell. */
type Heading = Pick<View, "you" | "behind" | "turn" | "turns"> & {
  players: (Named & Pick<Api.SeatView, "stand_in" | "forfeited">)[];
  partners?: boolean;
  rules?: Rules;
};
/** A review that has been made to its end. */
type Review = Required<Pick<Api.ReviewSoFar, "chances" | "mistakes">>;

type Route = keyof Api.Routes;
/** The blanks in a route's path, its query and its `body`. */
type Given<R extends Route> = Api.Routes[R]["given"];
type Answer<R extends Route> = Api.Routes[R]["answer"];
type Call = <R extends Route>(route: R, given: Given<R>) => Promise<Answer<R>>;

type SocketListener = { message(message: Api.ServerMessage): void; down(): void; refused(code: string): void };

/** How a `Connection` reaches its game. Each opening begins with a snapshot. */
type Transport = {
  open(listener: SocketListener, until: AbortSignal): void;
  reopen(): void;
  /** Opens it again, at another of the seats that share this device. */
  sit(seat: number): void;
  /** What cannot be sent now is dropped. */
  send(frame: Api.GameFrame): void;
  readLog(): Promise<Api.Logged[]>;
};

type Action = ({ type: "move" } & Move) | { type: "undo" } | { type: "resign" } | { type: "claim" };
/** What someone at the table asks for. */
type Intent = Action | { type: "skip" } | { type: "keys" } | { type: "result" } | { type: "hint" };

/** One picture of the game, and what led to it. */
type Frame = {
  v: number;
  view: View;
  events: Api.GameEvent[];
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
  /** The far seat whose side piles are on show. */
  opened?: number;
  /** A discard that waits for "End turn". */
  doubt?: { to: Place; why: "payoff" | "partner" | "side" | "unseen" };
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
  /** Lies over the near hand. */
  cover?: HTMLElement;
  /** A move to point out. */
  pointed?: Move;
  /** Whether a hint can be asked for. */
  hints?: boolean;
  /** The coach's words in the bar, and what a screen reader is told when they come. */
  tip?: { title?: string; words: string[]; told?: string };
};

/** Something that only some games have. Its banner shows above the table, and its panel beside it and in the menu. */
type GameFeature = {
  caption(view: View): Partial<Caption>;
  banner?(view: View): Child;
  panel?(view: View): Child;
  /** What a room puts into a result: the next game, the way back, its score, and one more button. */
  ending?(view: View): { main?: Child; back?: Child; lead?: Child; button?: Child };
};

/** Sets up a screen's state, and gives its view. It stops whatever it started when `signal` aborts. */
type PageScreen = (signal: AbortSignal) => () => Drawing;
/** A screen, as its state stands. */
type Drawing = {
  element: HTMLElement | null;
  title?: string;
  /** Whether it follows the player's socket, so that the page must say when that is down. */
  live?: boolean;
  /** Whether it says itself that the server is out of reach. */
  tellsOfTrouble?: boolean;
  /** Whether it is upside down, for someone who sits across the device. */
  turned?: boolean;
};
/** Gives the room as it stands now. A sheet takes this and not a room, since it outlasts one drawing. */
type LiveRoom = () => Api.RoomView;
type Draft = ReturnType<typeof import("./spite_web/ui/controls.js").draft>;
type Child = Node | string | false | null | undefined | Child[];

type RuleChoice = string | number | boolean;
/** A rule whose default is a list takes any number of its choices. Without a default, it is one for each seat. */
type HouseRule = { name: keyof Rules; default: RuleValue | null; choices: RuleChoice[] };
type RuleValue = RuleChoice | RuleChoice[];
/** A part of a form for the house rules. It reports the rules as it has changed them. */
type RulesControl = (rules: Rules, onChange: (rules: Rules) => void) => Child;

/** What the server says of itself in the shell. */
type Boot = {
  build: string;
  known: boolean;
  /** Whether this is the page that the service worker keeps, which is nobody's. */
  kept: boolean;
  origin: string;
  languages: Record<string, string>;
  levels: Level[];
  rules: HouseRule[];
  /** By table, such as `2+2`, and then by name. */
  presets: Record<string, Record<string, Rules>>;
  /** The most pay-off cards that can be dealt, by `seats,packs,jokers`. */
  largest_payoffs: Record<string, number>;
  win_points: number;
  misses_to_lose: number;
  /** In ms. */
  longest_round: number;
  /** In letters. */
  longest_note: number;
  longest_report: number;
  /** In bytes, of a file to import. */
  largest_book: number;
  /** The parts of each bundle, in the bundles' order. */
  bundles: Record<string, string[]>;
  /** A `mailto:` or `https:` address of whoever runs the site. */
  contact: string | null;
  /** For how long things are stored: the blanks of the page about privacy. */
  keeping: Record<string, number>;
};

/** The parts of the page that `lazy` loads. */
type Parts = {
  "connection/delivery.js": typeof import("./spite_web/connection/delivery.js");
  "connection/push.js": typeof import("./spite_web/connection/push.js");
  "connection/puzzles.js": typeof import("./spite_web/connection/puzzles.js");
  "offline/precache.js": typeof import("./spite_web/offline/precache.js");
  "offline/saved-games.js": typeof import("./spite_web/offline/saved-games.js");
  "screens/articles/articles.js": typeof import("./spite_web/screens/articles/articles.js");
  "screens/boards/boards.js": typeof import("./spite_web/screens/boards/boards.js");
  "screens/game/clock.js": typeof import("./spite_web/screens/game/clock.js");
  "screens/game/game.js": typeof import("./spite_web/screens/game/game.js");
  "screens/game/hint.js": typeof import("./spite_web/screens/game/hint.js");
  "screens/game/invitation.js": typeof import("./spite_web/screens/game/invitation.js");
  "screens/game/lost.js": typeof import("./spite_web/screens/game/lost.js");
  "screens/game/menu.js": typeof import("./spite_web/screens/game/menu.js");
  "screens/game/offline.js": typeof import("./spite_web/screens/game/offline.js");
  "screens/game/presence.js": typeof import("./spite_web/screens/game/presence.js");
  "screens/game/race.js": typeof import("./spite_web/screens/game/race.js");
  "screens/game/result.js": typeof import("./spite_web/screens/game/result.js");
  "screens/game/room.js": typeof import("./spite_web/screens/game/room.js");
  "screens/game/search.js": typeof import("./spite_web/screens/game/search.js");
  "screens/home/friends.js": typeof import("./spite_web/screens/home/friends.js");
  "screens/home/offline.js": typeof import("./spite_web/screens/home/offline.js");
  "screens/home/own.js": typeof import("./spite_web/screens/home/own.js");
  "screens/home/house.js": typeof import("./spite_web/screens/home/house.js");
  "screens/player/devices.js": typeof import("./spite_web/screens/player/devices.js");
  "screens/player/own.js": typeof import("./spite_web/screens/player/own.js");
  "screens/puzzles/puzzles.js": typeof import("./spite_web/screens/puzzles/puzzles.js");
  "screens/replay/practice.js": typeof import("./spite_web/screens/replay/practice.js");
  "screens/projector/projector.js": typeof import("./spite_web/screens/projector/projector.js");
  "shell/searching.js": typeof import("./spite_web/shell/searching.js");
  "screens/replay/replay.js": typeof import("./spite_web/screens/replay/replay.js");
  "screens/replay/review.js": typeof import("./spite_web/screens/replay/review.js");
  "screens/room/book/book.js": typeof import("./spite_web/screens/room/book/book.js");
  "screens/room/book/real-cards.js": typeof import("./spite_web/screens/room/book/real-cards.js");
  "screens/room/people.js": typeof import("./spite_web/screens/room/people.js");
  "screens/room/room.js": typeof import("./spite_web/screens/room/room.js");
  "screens/rules/rules.js": typeof import("./spite_web/screens/rules/rules.js");
  "screens/watch/watch.js": typeof import("./spite_web/screens/watch/watch.js");
  "shell/languages.js": typeof import("./spite_web/shell/languages.js");
  "table/card-sounds.js": typeof import("./spite_web/table/card-sounds.js");
  "widgets/day.js": typeof import("./spite_web/widgets/day.js");
  "widgets/hand-in.js": typeof import("./spite_web/widgets/hand-in.js");
  "widgets/report.js": typeof import("./spite_web/widgets/report.js");
  "widgets/missing.js": typeof import("./spite_web/widgets/missing.js");
  "widgets/push.js": typeof import("./spite_web/widgets/push.js");
  "widgets/tutorial.js": typeof import("./spite_web/widgets/tutorial.js");
};
