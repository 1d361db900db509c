// Made by scripts/types from the server's OpenAPI document. Do not edit it.

declare namespace Api {
  export type GameEvent = CardMoved | Drew | Recycled | Undid;
  export type Code =
    | "bad_request"
    | "bad_name"
    | "bad_date"
    | "later_format"
    | "unauthorized"
    | "forbidden"
    | "not_seated"
    | "banned"
    | "no_hints"
    | "not_found"
    | "no_such_page"
    | "method_not_allowed"
    | "full"
    | "withdrawn"
    | "not_invited"
    | "started"
    | "not_started"
    | "not_over"
    | "game_over"
    | "not_your_turn"
    | "day_open"
    | "round_open"
    | "evening_over"
    | "have_met"
    | "already_written"
    | "other_player"
    | "link_expired"
    | "damaged"
    | "too_large"
    | "rate_limited"
    | "unavailable"
    | "bad_message"
    | "stale"
    | "illegal_move"
    | "cannot_undo"
    | "cannot_claim";
  export type ServerMessage =
    | SnapshotMessage
    | PatchMessage
    | AckMessage
    | ErrorMessage
    | PongMessage
    | SaidMessage
    | RematchMessage
    | PresenceMessage
    | BookedMessage
    | StakesMessage
    | RaceMessage
    | DayMessage
    | SiteMessage
    | SearchMessage
    | MeMessage
    | GameMessage
    | RoomsMessage
    | RoomMessage
    | RoomPatchMessage;
  export type GameFrame = MoveFrame | UndoFrame | ResignFrame | ClaimFrame | SayFrame | PingFrame;
  export type NewsFrame = FollowFrame | PingFrame;

  export interface Routes {
    "POST /players": {
      given: {
        body?: NewPlayer;
      };
      answer: SignedIn;
    };
    "GET /me": {
      given: {};
      answer: Me;
    };
    "PATCH /me": {
      given: {
        body: NewName;
      };
      answer: Identity;
    };
    "DELETE /me": {
      given: {};
      answer: Done;
    };
    "GET /me/export": {
      given: {};
      answer: unknown;
    };
    "POST /reports": {
      given: {
        body: NewReport;
      };
      answer: Created;
    };
    "POST /me/links": {
      given: {};
      answer: DeviceLink;
    };
    "POST /me/recovery": {
      given: {};
      answer: CodeLink;
    };
    "GET /me/devices": {
      given: {};
      answer: Devices;
    };
    "DELETE /me/devices": {
      given: {};
      answer: SignedOut;
    };
    "POST /tokens/preview": {
      given: {
        body: LinkCode;
      };
      answer: Linked;
    };
    "POST /tokens": {
      given: {
        body: LinkCode;
      };
      answer: SignedIn;
    };
    "GET /me/results": {
      given: {
        page?: string;
        zone?: string;
      };
      answer: Results;
    };
    "GET /me/progress": {
      given: {};
      answer: OwnProgress;
    };
    "GET /push": {
      given: {};
      answer: PushKey;
    };
    "POST /me/push": {
      given: {
        body: NewPush;
      };
      answer: Done;
    };
    "DELETE /me/push": {
      given: {
        body?: PushEndpoint;
      };
      answer: Done;
    };
    "POST /games": {
      given: {
        body: NewGame;
      };
      answer: Dealt;
    };
    "GET /games": {
      given: {};
      answer: Games;
    };
    "POST /records": {
      given: {
        body: NewRecord;
      };
      answer: GameId;
    };
    "POST /featured": {
      given: {};
      answer: GameId;
    };
    "GET /games/{id}": {
      given: {
        id: string;
        seat?: string;
      };
      answer: GameNow;
    };
    "POST /games/{id}/join": {
      given: {
        id: string;
        body?: WhichSeat;
      };
      answer: Seated;
    };
    "POST /games/{id}/cpu": {
      given: {
        id: string;
        body?: NewCpu;
      };
      answer: Seated;
    };
    "DELETE /games/{id}/cpu": {
      given: {
        id: string;
        body?: WhichSeat;
      };
      answer: Seated;
    };
    "POST /games/{id}/withdraw": {
      given: {
        id: string;
      };
      answer: Done;
    };
    "POST /games/{id}/standby": {
      given: {
        id: string;
      };
      answer: Done;
    };
    "POST /games/{id}/rematch": {
      given: {
        id: string;
      };
      answer: Rematch;
    };
    "DELETE /games/{id}/rematch": {
      given: {
        id: string;
      };
      answer: Rematch;
    };
    "POST /games/{id}/hint": {
      given: {
        id: string;
      };
      answer: HintAt;
    };
    "POST /games/{id}/review": {
      given: {
        id: string;
        seat?: string;
      };
      answer: ReviewSoFar;
    };
    "POST /games/{id}/try": {
      given: {
        id: string;
        body: NewTry;
      };
      answer: Tried;
    };
    "GET /games/{id}/log": {
      given: {
        id: string;
      };
      answer: Log;
    };
    "GET /games/{id}/record": {
      given: {
        id: string;
      };
      answer: GameRecord;
    };
    "GET /games/{id}/replay": {
      given: {
        id: string;
        seat?: string;
      };
      answer: Replay;
    };
    "POST /rooms": {
      given: {
        body?: NewRoom;
      };
      answer: GameId;
    };
    "GET /rooms/{id}": {
      given: {
        id: string;
        zone?: string;
      };
      answer: RoomView | RoomDoor;
    };
    "PATCH /rooms/{id}": {
      given: {
        id: string;
        zone?: string;
        body?: RoomChanges;
      };
      answer: RoomView;
    };
    "POST /rooms/{id}/join": {
      given: {
        id: string;
        zone?: string;
      };
      answer: RoomView;
    };
    "POST /rooms/{id}/games": {
      given: {
        id: string;
        body?: NewDeal;
      };
      answer: GameId;
    };
    "POST /rooms/{id}/members": {
      given: {
        id: string;
        body: NewName;
      };
      answer: Created;
    };
    "PATCH /rooms/{id}/members/{member}": {
      given: {
        id: string;
        member: string;
        zone?: string;
        body?: MemberChanges;
      };
      answer: RoomView;
    };
    "DELETE /rooms/{id}/members/{member}": {
      given: {
        id: string;
        member: string;
      };
      answer: Done;
    };
    "POST /rooms/{id}/members/{member}/merge": {
      given: {
        id: string;
        member: string;
        zone?: string;
        body: Heir;
      };
      answer: RoomView;
    };
    "DELETE /rooms/{id}/removed/{member}": {
      given: {
        id: string;
        member: string;
      };
      answer: Done;
    };
    "POST /rooms/{id}/notes": {
      given: {
        id: string;
        body: NewNote;
      };
      answer: NoteId;
    };
    "DELETE /rooms/{id}/notes/{note}": {
      given: {
        id: string;
        note: string;
      };
      answer: Done;
    };
    "POST /rooms/{id}/results": {
      given: {
        id: string;
        body: NewResult;
      };
      answer: Created;
    };
    "DELETE /rooms/{id}/results/{result}": {
      given: {
        id: string;
        result: string;
      };
      answer: Done;
    };
    "POST /rooms/{id}/results/{result}/restore": {
      given: {
        id: string;
        result: string;
      };
      answer: Done;
    };
    "GET /rooms/{id}/opening": {
      given: {
        id: string;
      };
      answer: OpeningView;
    };
    "PUT /rooms/{id}/opening": {
      given: {
        id: string;
        zone?: string;
        body: NewOpening;
      };
      answer: RoomView;
    };
    "GET /rooms/{id}/past": {
      given: {
        id: string;
        page?: string;
        year?: string;
        season?: string;
        zone?: string;
      };
      answer: RoomPast;
    };
    "GET /rooms/{id}/stats": {
      given: {
        id: string;
        year?: string;
        season?: string;
        zone?: string;
      };
      answer: Stats;
    };
    "POST /rooms/{id}/seasons": {
      given: {
        id: string;
        body?: NewSeason;
      };
      answer: SeasonStarted;
    };
    "GET /rooms/{id}/seasons": {
      given: {
        id: string;
      };
      answer: Seasons;
    };
    "DELETE /rooms/{id}/score": {
      given: {
        id: string;
      };
      answer: Done;
    };
    "GET /rooms/{id}/seasons/{number}": {
      given: {
        id: string;
        number: string;
      };
      answer: SeasonView;
    };
    "GET /rooms/{id}/export": {
      given: {
        id: string;
      };
      answer: unknown;
    };
    "POST /rooms/import": {
      given: {
        body: BookFile;
      };
      answer: Created;
    };
    "POST /rooms/{id}/evening": {
      given: {
        id: string;
        body: NewEvening;
      };
      answer: EveningView;
    };
    "DELETE /rooms/{id}/evening": {
      given: {
        id: string;
      };
      answer: EveningView;
    };
    "GET /rooms/{id}/evening": {
      given: {
        id: string;
      };
      answer: EveningView;
    };
    "POST /rooms/{id}/evening/next": {
      given: {
        id: string;
        body?: NextRound;
      };
      answer: EveningView;
    };
    "POST /rooms/{id}/evening/time": {
      given: {
        id: string;
        body: MoreTime;
      };
      answer: EveningView;
    };
    "DELETE /rooms/{id}/evening/time": {
      given: {
        id: string;
      };
      answer: EveningView;
    };
    "GET /rooms/{id}/evenings/{number}": {
      given: {
        id: string;
        number: string;
      };
      answer: EveningView;
    };
    "POST /daily": {
      given: {
        body?: Whereabouts;
      };
      answer: DailyGame;
    };
    "GET /daily/{date}": {
      given: {
        date: string;
        page?: string;
        zone?: string;
      };
      answer: Day;
    };
    "GET /leaderboards/streak": {
      given: {
        page?: string;
      };
      answer: ValueBoard;
    };
    "GET /leaderboards/rating": {
      given: {
        page?: string;
      };
      answer: ValueBoard;
    };
    "GET /puzzles": {
      given: {};
      answer: Puzzles;
    };
    "GET /puzzles/next": {
      given: {};
      answer: PuzzleView;
    };
    "GET /puzzles/{id}": {
      given: {
        id: string;
      };
      answer: PuzzleView;
    };
    "POST /puzzles/{id}/try": {
      given: {
        id: string;
        body: Line;
      };
      answer: PuzzleTried;
    };
  }
  export interface NewPlayer {
    name?: string | null;
    bot?: boolean;
  }
  /**
   * A browser that has this player already is given no token.
   */
  export interface SignedIn {
    id: string;
    name: string;
    token?: string;
  }
  export interface Me {
    id: string;
    name: string;
    games: Summary[];
    rooms: RoomSummary[];
    recovery: "made" | "advised" | "none";
  }
  /**
   * A game, as a list shows it.
   */
  export interface Summary {
    id: string;
    status: "waiting" | "playing" | "over";
    opponent: "cpu" | "friend" | "anyone" | "here";
    daily: string | null;
    began: number | null;
    turn_seconds: number | null;
    you: number | null;
    turn: number;
    turns: number;
    deadline: number | null;
    closes_at?: number;
    withdrawn?: "rules" | "evening" | "away" | "left" | "paired" | "unanswered" | "busy";
    room?: string;
    evening?: number;
    hints?: true;
    players: SeatSummary[];
    partners?: true;
    result?: ResultJson | null;
    rated?: boolean;
    void?: true;
    can?: (
      | "join"
      | "change_seat"
      | "seat_cpu"
      | "withdraw"
      | "leave"
      | "resign"
      | "call_off"
      | "hint"
      | "say"
      | "rematch"
      | "review"
    )[];
    host_away?: true;
    rematch_offered?: true;
  }
  export interface SeatSummary {
    name: string | null;
    cpu: string | null;
    bot?: true;
    former?: true;
    namesake?: number;
    host?: true;
    stand_in?: string;
    forfeited?: "resign" | "timeout" | "abandon";
    kept_for?: string;
    kept_for_you?: true;
    payoff_left: number;
    member?: string;
  }
  export interface ResultJson {
    winner: number | null;
    reason: ("payoff" | "stock" | "time") | ("resign" | "timeout" | "abandon");
    winners?: number[];
  }
  /**
   * A room, as a list shows it.
   */
  export interface RoomSummary {
    id: string;
    name: string;
    named: boolean;
    match_to: number;
    match_target: number;
    played: number;
    size: number;
    leaders: MemberPoints[];
    waiting: Summary | null;
    game_ids: string[];
    last: ScoredView | null;
  }
  export interface MemberPoints {
    name: string;
    namesake?: number;
    id: string;
    points: number;
    matches: number;
    wins: number;
  }
  /**
   * One of a room's past games.
   */
  export interface ScoredView {
    id: string;
    at: number;
    season: number;
    match: number;
    points: number;
    replay: boolean;
    players: ScoredSeat[];
    can: ("strike" | "restore")[];
    by_hand?: true;
    on_device?: true;
    written_by?: MemberId;
    struck?: true;
  }
  export interface ScoredSeat {
    name: string | null;
    cpu: string | null;
    bot?: true;
    former?: true;
    namesake?: number;
    player: string | null;
    won: boolean;
    total: number | null;
    won_match: boolean;
  }
  export interface MemberId {
    name: string;
    namesake?: number;
    id: string;
  }
  export interface NewName {
    name: string;
  }
  export interface Identity {
    id: string;
    name: string;
  }
  /**
   * An empty object.
   */
  export interface Done {}
  export interface NewReport {
    text: string;
    game?: string | null;
    room?: string | null;
  }
  export interface Created {
    id: string;
  }
  export interface DeviceLink {
    code: string;
    url: string;
    qr: string;
    seconds: number;
  }
  export interface CodeLink {
    code: string;
    url: string;
    qr: string;
  }
  export interface Devices {
    devices: Device[];
  }
  export interface Device {
    name: string | null;
    used_at: number;
    this: boolean;
  }
  export interface SignedOut {
    recovery_ended?: true;
  }
  export interface LinkCode {
    code: string;
  }
  export interface Linked {
    id: string;
    name: string;
    merges?: true;
  }
  export interface Results {
    page: number;
    pages: number;
    total: number;
    tallies: {
      [k: string]: {
        [k: string]: number;
      };
    };
    streak: number;
    best_streak: number;
    rating: Rating | null;
    rating_history: RatingAt[];
    levels: {
      [k: string]: {
        [k: string]: number;
      };
    };
    cpu_rating: CpuRating | null;
    cpu_rating_history: RatingAt[];
    past: Played[];
  }
  export interface Rating {
    value: number;
    games: number;
    provisional: boolean;
  }
  export interface RatingAt {
    at: number;
    value: number;
  }
  export interface CpuRating {
    value: number;
    games: number;
    provisional: boolean;
    level: string;
  }
  /**
   * One of a player's past games.
   */
  export interface Played {
    id: string;
    at: number;
    kind: string;
    outcome: "win" | "loss" | "draw";
    reason: string;
    turns: number;
    opponent: Named;
    others?: Named[];
    partners?: true;
    rating_change: number | null;
    cpu_rating_change?: number;
    hinted?: true;
    on_device?: true;
    head_start?: true;
    side?: Named;
    counted: boolean;
    replay: boolean;
    void: boolean;
    day: string | null;
  }
  /**
   * Whoever sits in a seat. A free seat has no name.
   */
  export interface Named {
    name: string | null;
    cpu: string | null;
    bot?: true;
    former?: true;
    namesake?: number;
  }
  export interface OwnProgress {
    costs: CostAt[];
    commonest: CommonestMistake | null;
    practice: Practice;
    puzzle_rating: Rating | null;
    puzzle_rating_history: RatingAt[];
    puzzles_solved: number;
  }
  export interface CostAt {
    at: number;
    cost: number;
  }
  export interface CommonestMistake {
    kind: "missing" | "helping" | "wilds" | "holding" | "stacking" | "spending" | "stock";
    count: number;
    of: number;
  }
  export interface Practice {
    left: number;
    mastered: number;
    next: ToPractise | null;
  }
  export interface ToPractise {
    game: string;
    seat: number;
    mistake: Mistake;
  }
  export interface Mistake {
    turn: number;
    move: number;
    cost: number;
    played: MoveJson[];
    better: MoveJson[];
    fact: Fact;
  }
  export interface MoveJson {
    from: string;
    to: string;
  }
  /**
   * Its kind decides which other fields it has.
   */
  export interface Fact {
    kind:
      | "wins"
      | "wins_on_stock"
      | "pays_off"
      | "reaches_payoff"
      | "runs_stock_out"
      | "blocks"
      | "leaves_fit"
      | "leaves_run"
      | "leaves_near"
      | "leaves_empty"
      | "spends_wild"
      | "covers_wild"
      | "plays_out_hand"
      | "draws_more"
      | "frees_side_pile"
      | "buries"
      | "leaves_gap"
      | "discards_wild"
      | "comes_nearer"
      | "keeps_needed"
      | "spends_fewer"
      | "feeds_side_pile"
      | "discards_spare"
      | "keeps_choice"
      | "holds_needed"
      | "scores_better";
    payoff?: string;
    seat?: number;
    pile?: number;
    top?: string;
    rank?: string;
    cards?: string[];
    count?: number;
  }
  export interface PushKey {
    key: string;
  }
  export interface NewPush {
    endpoint: string;
    keys: PushKeys;
    language?: string | null;
  }
  export interface PushKeys {
    p256dh: string;
    auth: string;
  }
  export interface PushEndpoint {
    endpoint?: string | null;
  }
  export interface NewGame {
    opponent: "cpu" | "friend" | "anyone" | "here";
    level?: ("easy" | "medium" | "hard" | "expert") | null;
    rules?: {
      /**
       * Cards in a pay-off pile
       */
      payoff?: number;
      /**
       * Centre piles
       */
      centre_piles?: 3 | 4;
      /**
       * Add two jokers for each pack
       */
      jokers?: boolean;
      /**
       * Ranks that a wild card may not stand for
       */
      wild_barred?: ("A" | "2" | "7")[];
      /**
       * When the stock runs out
       */
      stock_out?: "draw" | "fewest";
      /**
       * Seats at the table
       */
      seats?: number;
      /**
       * Each seat plays with the one opposite
       */
      partners?: boolean;
      /**
       * Packs of cards. By default, one for each seat, up to 4.
       */
      packs?: 2 | 3 | 4;
      /**
       * Ranks that must be played, if they fit, before a discard
       */
      forced?: ("A" | "2")[];
      /**
       * How many fewer pay-off cards each is dealt
       */
      head_start?: number[];
    } | null;
    seed?: string | null;
    listed?: boolean | null;
    turn_seconds?: number | null;
    seat?: number;
    names?:
      | [string | null, string | null]
      | [string | null, string | null, string | null]
      | [string | null, string | null, string | null, string | null]
      | [string | null, string | null, string | null, string | null, string | null]
      | [string | null, string | null, string | null, string | null, string | null, string | null]
      | null;
    with_state?: boolean;
  }
  /**
   * It has the other two only if they were asked for.
   */
  export interface Dealt {
    id: string;
    v?: number;
    state?: GameView;
  }
  /**
   * All that one seat, or a spectator, may see of a game.
   */
  export interface GameView {
    id: string;
    status: "waiting" | "playing" | "over";
    opponent: "cpu" | "friend" | "anyone" | "here";
    daily: string | null;
    began: number | null;
    turn_seconds: number | null;
    you: number | null;
    turn: number;
    turns: number;
    deadline: number | null;
    closes_at?: number;
    withdrawn?: "rules" | "evening" | "away" | "left" | "paired" | "unanswered" | "busy";
    room?: string;
    evening?: number;
    hints?: true;
    seeded: boolean;
    rated: boolean;
    void?: true;
    last_turn?: true;
    on_device?: true;
    missed: number[];
    deal_hash: string;
    rules: RulesInForce;
    stock: number;
    can: (
      | "join"
      | "change_seat"
      | "seat_cpu"
      | "withdraw"
      | "leave"
      | "resign"
      | "call_off"
      | "hint"
      | "say"
      | "rematch"
      | "review"
    )[];
    can_undo: boolean;
    centre: string[][];
    players: SeatView[];
    result: ResultJson | null;
  }
  export interface RulesInForce {
    /**
     * Cards in a pay-off pile
     */
    payoff: number;
    /**
     * Centre piles
     */
    centre_piles: 3 | 4;
    /**
     * Add two jokers for each pack
     */
    jokers: boolean;
    /**
     * Ranks that a wild card may not stand for
     */
    wild_barred: ("A" | "2" | "7")[];
    /**
     * When the stock runs out
     */
    stock_out: "draw" | "fewest";
    /**
     * Seats at the table
     */
    seats?: number;
    /**
     * Each seat plays with the one opposite
     */
    partners?: boolean;
    /**
     * Packs of cards. By default, one for each seat, up to 4.
     */
    packs?: 2 | 3 | 4;
    /**
     * Ranks that must be played, if they fit, before a discard
     */
    forced?: ("A" | "2")[];
    /**
     * How many fewer pay-off cards each is dealt
     */
    head_start?: number[];
  }
  /**
   * A seat and its cards.
   */
  export interface SeatView {
    name: string | null;
    cpu: string | null;
    bot?: true;
    former?: true;
    namesake?: number;
    host?: true;
    stand_in?: string;
    forfeited?: "resign" | "timeout" | "abandon";
    kept_for?: string;
    kept_for_you?: true;
    payoff: PayoffView;
    hand: string[] | null;
    hand_count: number;
    sides: string[][];
  }
  export interface PayoffView {
    count: number;
    top: string | null;
  }
  export interface Games {
    games: Summary[];
  }
  export interface NewRecord {
    record: {
      [k: string]: unknown;
    };
    seat?: number | null;
    room?: string | null;
    members?:
      | []
      | [string | null]
      | [string | null, string | null]
      | [string | null, string | null, string | null]
      | [string | null, string | null, string | null, string | null]
      | [string | null, string | null, string | null, string | null, string | null]
      | [string | null, string | null, string | null, string | null, string | null, string | null]
      | null;
    at?: number | null;
  }
  export interface GameId {
    id: string;
  }
  export interface GameNow {
    v: number;
    state: GameView;
  }
  export interface WhichSeat {
    seat?: number | null;
  }
  export interface Seated {
    seat: number;
  }
  export interface NewCpu {
    seat?: number | null;
    level?: ("easy" | "medium" | "hard" | "expert") | null;
  }
  export interface Rematch {
    offered: number[];
    game: string | null;
    next?: string;
  }
  export interface HintAt {
    from: string;
    to: string;
    card: string;
    reason:
      | "wins"
      | "pays_off"
      | "leads_to_payoff"
      | "saves_stock"
      | "plays_out_hand"
      | "blocks"
      | "holds_back"
      | "keeps_wild"
      | "frees_side_pile"
      | "draws_more"
      | "tidy_discard"
      | "best_chance";
    v: number;
  }
  /**
   * It has its chances and mistakes once all turns are done.
   */
  export interface ReviewSoFar {
    done: number;
    total: number;
    chances?: Chance[];
    mistakes?: Mistake[];
  }
  export interface Chance {
    turn: number;
    move: number;
    chance: number;
  }
  export interface NewTry {
    line: TriedMove[];
    move: number;
    seat?: number | null;
    practice?: boolean;
  }
  export interface TriedMove {
    from: string;
    to: string;
  }
  export interface Tried {
    verdict: "same" | "as_played" | "as_good" | "closer" | "no_closer";
    chances: TriedChances;
    better: MoveJson[];
    fact?: Fact;
  }
  export interface TriedChances {
    tried: number;
    better: number;
    played: number;
  }
  export interface Log {
    v: number;
    log: Logged[];
  }
  export interface Logged {
    v: number;
    events: GameEvent[];
  }
  export interface CardMoved {
    type: "play" | "discard";
    seat: number;
    card: string;
    from: string;
    to: string;
    by?: "clock" | "stand_in";
  }
  export interface Drew {
    type: "draw";
    seat: number;
    count: number;
  }
  export interface Recycled {
    type: "recycle";
    pile: number;
  }
  export interface Undid {
    type: "undo";
    seat: number;
  }
  export interface GameRecord {
    format: number;
    id: string;
    rules: RulesInForce;
    seed: string;
    deal_hash: string;
    players: RecordedPlayer[];
    moves: RecordedMove[];
    result: ResultJson;
    forfeits?: RecordedForfeit[];
    stand_in_version?: number | null;
  }
  export interface RecordedPlayer {
    name: string | null;
    cpu: string | null;
    bot?: true;
    former?: true;
    namesake?: number;
    cpu_version?: number | null;
  }
  export interface RecordedMove {
    from: string;
    to: string;
    by?: string;
  }
  export interface RecordedForfeit {
    seat: number;
    reason: "resign" | "timeout" | "abandon";
    move: number;
  }
  export interface Replay {
    state: GameView;
    moves: ReplayedMove[];
    result: ResultJson | null;
    hands_open: boolean;
  }
  export interface ReplayedMove {
    ops: Op[];
    events: GameEvent[];
  }
  /**
   * An operation of RFC 6902.
   */
  export interface Op {
    op: "add" | "remove" | "replace";
    path: string;
    value?: unknown;
  }
  export interface NewRoom {
    name?: string | null;
    rules?: {
      /**
       * Cards in a pay-off pile
       */
      payoff?: number;
      /**
       * Centre piles
       */
      centre_piles?: 3 | 4;
      /**
       * Add two jokers for each pack
       */
      jokers?: boolean;
      /**
       * Ranks that a wild card may not stand for
       */
      wild_barred?: ("A" | "2" | "7")[];
      /**
       * When the stock runs out
       */
      stock_out?: "draw" | "fewest";
      /**
       * Seats at the table
       */
      seats?: number;
      /**
       * Each seat plays with the one opposite
       */
      partners?: boolean;
      /**
       * Packs of cards. By default, one for each seat, up to 4.
       */
      packs?: 2 | 3 | 4;
      /**
       * Ranks that must be played, if they fit, before a discard
       */
      forced?: ("A" | "2")[];
      /**
       * How many fewer pay-off cards each is dealt
       */
      head_start?: number[];
    } | null;
    turn_seconds?: number | null;
    match_to?: number;
    hints?: boolean;
  }
  export interface RoomView {
    id: string;
    name: string;
    named: boolean;
    match_to: number;
    match_target: number;
    played: number;
    can: ("deal" | "manage" | "hand_over" | "take_over" | "name_cohosts" | "start_evening" | "run_evening")[];
    host: string;
    host_away: boolean;
    locked: boolean;
    rules: RulesInForce;
    turn_seconds: number | null;
    hints: boolean;
    season: SeasonHeading;
    edition: number;
    match: number;
    par: number | null;
    members: MemberView[];
    games: Summary[];
    notes: NoteView[];
    past: ScoredView[];
    evenings: number;
    evening: EveningView | null;
    removed?: MemberId[];
  }
  export interface SeasonHeading {
    number: number;
    name: string | null;
    meetings: number | null;
  }
  export interface MemberView {
    name: string;
    namesake?: number;
    id: string;
    points: number;
    matches: number;
    wins: number;
    here: boolean;
    playing: boolean;
    daily: DailyResult | null;
    guest?: true;
    cohost?: true;
    to_play?: number;
    head_start?: number;
  }
  export interface DailyResult {
    won: boolean;
    turns: number;
    payoff_left: number;
  }
  export interface NoteView {
    name: string;
    namesake?: number;
    id: number;
    player: string;
    text: string;
    at: number;
  }
  export interface EveningView {
    number: number;
    status: "playing" | "last_turns" | "between" | "over";
    began: number;
    round: number;
    rounds: number;
    round_began: number;
    ends_at: number;
    payoff: number;
    host_away: boolean;
    tables: TableView[];
    standings: Placed[];
  }
  export interface TableView {
    game: string;
    players: (string | null)[];
    result: TableResult | null;
  }
  export interface TableResult {
    winner: number | null;
    points: number;
    payoff_left: number[];
  }
  export interface Placed {
    name: string;
    namesake?: number;
    id: string;
    wins: number;
    points: number;
    left?: true;
  }
  /**
   * All that someone who is no member may know.
   */
  export interface RoomDoor {
    name: string;
    locked: boolean;
    members: Name[];
    waiting?: true;
    playing?: true;
    removed?: true;
  }
  export interface Name {
    name: string;
    namesake?: number;
  }
  /**
   * What is left out stays as it is.
   */
  export interface RoomChanges {
    name?: string | null;
    rules?: {
      /**
       * Cards in a pay-off pile
       */
      payoff?: number;
      /**
       * Centre piles
       */
      centre_piles?: 3 | 4;
      /**
       * Add two jokers for each pack
       */
      jokers?: boolean;
      /**
       * Ranks that a wild card may not stand for
       */
      wild_barred?: ("A" | "2" | "7")[];
      /**
       * When the stock runs out
       */
      stock_out?: "draw" | "fewest";
      /**
       * Seats at the table
       */
      seats?: number;
      /**
       * Each seat plays with the one opposite
       */
      partners?: boolean;
      /**
       * Packs of cards. By default, one for each seat, up to 4.
       */
      packs?: 2 | 3 | 4;
      /**
       * Ranks that must be played, if they fit, before a discard
       */
      forced?: ("A" | "2")[];
      /**
       * How many fewer pay-off cards each is dealt
       */
      head_start?: number[];
    } | null;
    turn_seconds?: number | null;
    match_to?: number;
    hints?: boolean;
    locked?: boolean;
    host?: string;
  }
  export interface NewDeal {
    with?:
      | []
      | [string | null]
      | [string | null, string | null]
      | [string | null, string | null, string | null]
      | [string | null, string | null, string | null, string | null]
      | [string | null, string | null, string | null, string | null, string | null]
      | [string | null, string | null, string | null, string | null, string | null, string | null]
      | null;
    here?: boolean;
    sits_out?: boolean;
    level?: ("easy" | "medium" | "hard" | "expert") | null;
  }
  /**
   * What is left out stays as it is.
   */
  export interface MemberChanges {
    cohost?: boolean | null;
    head_start?: number | null;
    name?: string | null;
  }
  export interface Heir {
    into: string;
  }
  export interface NewNote {
    text: string;
  }
  export interface NoteId {
    id: number;
  }
  export interface NewResult {
    /**
     * @minItems 2
     * @maxItems 6
     */
    players:
      | [string, string]
      | [string, string, string]
      | [string, string, string, string]
      | [string, string, string, string, string]
      | [string, string, string, string, string, string];
    /**
     * @maxItems 6
     */
    winners:
      | []
      | [string]
      | [string, string]
      | [string, string, string]
      | [string, string, string, string]
      | [string, string, string, string, string]
      | [string, string, string, string, string, string];
    points?: number;
    at?: number | null;
    key?: string | null;
    unless_written?: boolean;
  }
  export interface OpeningView {
    members: {
      [k: string]: Score;
    };
  }
  export interface Score {
    wins: number;
    matches: number;
    points: number;
  }
  export interface NewOpening {
    members: {
      [k: string]: BroughtScore;
    };
  }
  export interface BroughtScore {
    wins?: number;
    matches?: number;
    points?: number;
  }
  export interface RoomPast {
    page: number;
    pages: number;
    total: number;
    past: ScoredView[];
  }
  export interface Stats {
    members: MemberStats[];
    pairs: PairStats[];
    years: number[];
    lead: Lead;
  }
  export interface MemberStats {
    name: string;
    namesake?: number;
    wins: number;
    matches: number;
    points: number;
    id: string;
    played: number;
    guest?: true;
    left?: true;
    best_run: number;
    brought?: Score;
  }
  export interface PairStats {
    players: string[];
    played: number;
    wins: number[];
  }
  /**
   * The leaders' wins so far, at each of some times.
   */
  export interface Lead {
    at: number[];
    wins: {
      [k: string]: number[];
    };
  }
  export interface NewSeason {
    name?: string | null;
    meetings?: number | null;
  }
  export interface SeasonStarted {
    number: number;
  }
  export interface Seasons {
    seasons: SeasonSummary[];
  }
  export interface SeasonSummary {
    number: number;
    name: string | null;
    began: number;
    ended: number | null;
    meetings: number | null;
    standings: Standing[];
  }
  export interface Standing {
    name: string;
    namesake?: number;
    wins: number;
    matches: number;
    points: number;
    id: string;
    played: number;
    guest?: true;
    left?: true;
    place: number;
  }
  export interface SeasonView {
    number: number;
    name: string | null;
    began: number;
    ended: number | null;
    meetings: number | null;
    standings: Standing[];
    fixtures: Fixture[];
  }
  export interface Fixture {
    players: string[];
    played: number;
    to_play: number;
  }
  export interface BookFile {
    format: number;
    name?: string | null;
    rules?: {
      /**
       * Cards in a pay-off pile
       */
      payoff?: number;
      /**
       * Centre piles
       */
      centre_piles?: 3 | 4;
      /**
       * Add two jokers for each pack
       */
      jokers?: boolean;
      /**
       * Ranks that a wild card may not stand for
       */
      wild_barred?: ("A" | "2" | "7")[];
      /**
       * When the stock runs out
       */
      stock_out?: "draw" | "fewest";
      /**
       * Seats at the table
       */
      seats?: number;
      /**
       * Each seat plays with the one opposite
       */
      partners?: boolean;
      /**
       * Packs of cards. By default, one for each seat, up to 4.
       */
      packs?: 2 | 3 | 4;
      /**
       * Ranks that must be played, if they fit, before a discard
       */
      forced?: ("A" | "2")[];
      /**
       * How many fewer pay-off cards each is dealt
       */
      head_start?: number[];
    };
    turn_seconds?: number | null;
    hints?: boolean;
    /**
     * @minItems 1
     * @maxItems 1000
     */
    targets: [[unknown, unknown], ...[unknown, unknown][]];
    unlisted?: number;
    members: FiledMember[];
    /**
     * @minItems 1
     */
    seasons: [FiledSeason, ...FiledSeason[]];
  }
  export interface FiledMember {
    name: string | null;
    left?: boolean;
    head_start?: number;
  }
  export interface FiledSeason {
    began: number;
    name?: string | null;
    meetings?: number | null;
    opening?: FiledOpening;
    results: FiledResult[];
  }
  export interface FiledOpening {
    scores?: FiledScore[];
    match?: number;
    target?: number | null;
    in_match?: boolean;
  }
  export interface FiledScore {
    member: number;
    wins?: number;
    matches?: number;
    points?: number;
  }
  export interface FiledResult {
    at: number;
    /**
     * @minItems 2
     * @maxItems 6
     */
    players:
      | [number | ("easy" | "medium" | "hard" | "expert"), number | ("easy" | "medium" | "hard" | "expert")]
      | [
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert")
        ]
      | [
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert")
        ]
      | [
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert")
        ]
      | [
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert"),
          number | ("easy" | "medium" | "hard" | "expert")
        ];
    won?: number[];
    points?: number;
    by?: number | null;
    on_device?: boolean;
    struck?: boolean;
    carried?: FiledCarried | null;
  }
  export interface FiledCarried {
    target?: number | null;
    amends?: FiledAmends[];
  }
  export interface FiledAmends {
    member: number;
    points: number;
  }
  export interface NewEvening {
    players?: string[] | null;
    rounds: number;
    minutes: number;
  }
  export interface NextRound {
    players?: string[] | null;
  }
  export interface MoreTime {
    minutes: number;
  }
  export interface Whereabouts {
    zone?: string;
  }
  export interface DailyGame {
    id: string;
    date: string;
  }
  export interface Day {
    page: number;
    pages: number;
    total: number;
    date: string;
    today: string;
    now: number;
    next_deal_at: number;
    closes_at: number;
    par: number | null;
    level: string | null;
    seed: string | null;
    racing: number;
    game: OwnGame | null;
    streak: number;
    streak_then: number;
    entries: RunEntry[];
    you: RunEntry | null;
  }
  export interface OwnGame {
    id: string;
    status: "waiting" | "playing" | "over";
  }
  export interface RunEntry {
    rank: number;
    name: string;
    you: boolean;
    game: string;
    won: boolean;
    turns: number;
    payoff_left: number;
    seconds: number;
  }
  export interface ValueBoard {
    page: number;
    pages: number;
    total: number;
    entries: ValueEntry[];
    you: ValueEntry | null;
  }
  export interface ValueEntry {
    rank: number;
    name: string;
    you: boolean;
    value: number;
  }
  export interface Puzzles {
    puzzles: PuzzleView[];
    rating: number;
  }
  export interface PuzzleView {
    id: string;
    state: GameView;
    rating: number;
  }
  export interface Line {
    line: TriedMove[];
  }
  export interface PuzzleTried {
    solved: boolean;
    solution: MoveJson[];
    rating: number;
    rating_change: number;
  }
  export interface AckMessage {
    type: "ack";
    ack: string;
    v: number;
  }
  export interface BookedMessage {
    type: "booked";
    booked: boolean;
  }
  export interface Cause {
    code: Code;
    message: string;
  }
  export interface ClaimFrame {
    id: string;
    type: "claim";
  }
  export interface DayMessage {
    type: "day";
    date: string;
    today: string;
    racing: number;
    finished: number;
  }
  export interface ErrorMessage {
    code: Code;
    message: string;
    type: "error";
    id: string | null;
  }
  export interface FiledOpening1 {
    scores?: FiledScore[];
    match?: number;
    target?: number | null;
    in_match?: boolean;
  }
  export interface FollowFrame {
    zone?: string;
    type: "follow";
    day?: string | null;
    site?: boolean;
    search?: boolean;
    room?: string | null;
  }
  export interface GameMessage {
    type: "game";
    game: Summary;
  }
  export interface Healthy {
    ok: boolean;
  }
  export interface MeMessage {
    type: "me";
    player: Identity | null;
    games: Summary[];
    now: number;
  }
  export interface MoveFrame {
    id: string;
    type: "move";
    v: number;
    after?: string | null;
    from: string;
    to: string;
  }
  export interface PatchMessage {
    type: "patch";
    v: number;
    ops: Op[];
    events: GameEvent[];
    ack?: string;
  }
  export interface PingFrame {
    type: "ping";
    hidden?: boolean | null;
  }
  export interface PongMessage {
    type: "pong";
    v?: number;
    now?: number;
  }
  export interface PresenceMessage {
    type: "presence";
    online: boolean[];
    absent: boolean[];
    absent_at: (number | null)[];
    changed_at: number | null;
    claim_at: number | null;
    host_away: boolean;
    spectators: number;
  }
  export interface RaceMessage {
    type: "race";
    racing: number;
    par: number;
    turns: number;
    rivals: Rival[];
  }
  export interface Rival {
    payoff_left: number;
    won_in: number | null;
    kind: "live" | "ghost" | "par";
    name: string | null;
  }
  export interface Refused {
    error: Cause;
  }
  export interface RematchMessage {
    offered: number[];
    game: string | null;
    next?: string;
    type: "rematch";
  }
  export interface ResignFrame {
    id: string;
    type: "resign";
  }
  export interface RoomMessage {
    type: "room";
    room: RoomView;
  }
  export interface RoomPatchMessage {
    type: "room_patch";
    id: string;
    ops: Op[];
  }
  export interface RoomsMessage {
    type: "rooms";
    rooms: RoomSummary[];
  }
  /**
   * The defaults are the standard game. A value out of range, or a game that cannot be dealt, raises `Malformed`.
   */
  export interface Rules {
    payoff?: number;
    centre_piles?: number;
    jokers?: boolean;
    wild_barred?: string[];
    stock_out?: "draw" | "fewest";
    seats?: number;
    partners?: boolean;
    packs?: number;
    forced?: string[];
    head_start?: number[];
  }
  export interface SaidMessage {
    type: "said";
    seat: number;
    phrase: string;
  }
  export interface SayFrame {
    type: "say";
    phrase: "hello" | "good_luck" | "well_played" | "oops" | "thanks" | "good_game";
  }
  export interface SearchMessage {
    type: "search";
    id: string;
    state: "waiting" | "asking" | "asked" | "found" | "ended";
    until?: number;
    game?: string;
    cause?: "rules" | "evening" | "away" | "left" | "paired" | "unanswered" | "busy";
  }
  export interface SiteMessage {
    type: "site";
    playing: number;
    waiting: number;
  }
  export interface SnapshotMessage {
    type: "snapshot";
    v: number;
    state: GameView;
    build: string;
    now?: number;
  }
  export interface StakesMessage {
    type: "stakes";
    cpu_rating: boolean;
  }
  export interface UndoFrame {
    id: string;
    type: "undo";
    v: number;
    after?: string | null;
  }
}
