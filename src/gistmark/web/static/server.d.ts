// What the server sends, as far as the pages read it. Only `tsc` reads this file.

/** A start and an end, in code points. */
export type Span = [start: number, end: number];

// Sheets

/** A sheet's entries are JSON, in a shape that depends on the key. The store's rules check them. */
export type Entries = Record<string, any>;
export type Entry = Entries[string];
export type Change = [key: string, before: Entry, after: Entry];
export type Address = [kind: string, subject: number, annotator: string];
/** What the log is told about an edit. The `quote` names the edit if it is refused. */
export type LogContext = { quote?: string; [detail: string]: unknown };
export interface PastEdit {
  id: string;
  action: string;
  changes: Change[];
  reverts?: string;
}
export interface SheetState {
  edition: number;
  entries: Entries;
  undo: PastEdit[];
  redo: PastEdit[];
  recent: string[];
}

export interface Mark {
  start: number;
  end: number;
  score: number;
  group?: string;
  aspect?: string;
}
export interface Link {
  sentence: number;
  antecedents: number[];
  anchor?: Span;
}
export type Part = [words: string, start: number, end: number];
/** What an SCU was like when it was chosen. */
export interface Seen {
  label?: string;
  of?: unknown;
  at?: unknown;
  splits?: unknown;
}
export interface Contributor {
  label: string;
  comment?: string | null;
  parts: Part[];
  seen?: Seen;
}
export interface ScuEntry {
  label: string;
  comment?: string | null;
  order: number;
  contributors: Contributor[];
  /** Only a typed SCU has one. Any other weighs as much as it has contributors. */
  weight?: number;
  importance?: "vital" | "okay";
  drafted?: boolean;
}
export interface TypedScu {
  label: string;
  weight: number;
  importance?: ScuEntry["importance"];
}
export type SuggestedScu = TypedScu & { key: string };
/** The entries that are listed by the prefix of their keys. */
export interface ListedEntries {
  mark: Mark;
  link: Link;
  scu: ScuEntry;
}

// Documents and methods

export interface Level {
  score: number;
  name: string;
  quota: number;
}
export interface Settings {
  guidelines: string;
  levels: Level[];
  aspects: string[];
}
export type Block = [span: Span, kind: string, level: number, number: number | null];
export type Style = [start: number, end: number, name: string];
export interface DocumentName {
  id: number;
  name: string;
  title: string;
}
export interface Doc extends DocumentName {
  text: string;
  language: string;
  genre: string;
  query: string;
  edition: number;
  sentences: Span[];
  blocks: Block[];
  styles: Style[];
  next: number | null;
  restorable: string | null;
}
export interface Member {
  document: number;
  sentence: number;
}
export interface Proposal extends Member {
  text: string;
}
export interface Anaphor {
  sentence: number;
  span: Span;
  kind: string;
  antecedents: number[];
}
export interface Consequence {
  annotator: string;
  lost: string[];
  to_check: string[];
  reopened: boolean;
}
export interface Quota {
  name: string;
  percent: number;
  quota: number;
  words: number;
}
export interface Preview {
  sentences: number[];
  levels: Quota[];
  redundant: Array<[sentence: number, repeats: number]>;
  dangling: Array<{ unit: number; anaphor: string | null; antecedents: number[]; linked: boolean }>;
}

/** A parameter's `kind` says which type its value has. */
export type ParameterValues = Entries;
export interface Parameter {
  name: string;
  kind: string;
  help?: string;
  default?: unknown;
  low?: number;
  high?: number;
  step?: number;
  choices?: string[];
}
export interface Method {
  name: string;
  title: string;
  about: string;
  parameters: Parameter[];
}
export interface Combination {
  methods: Record<string, ParameterValues>;
  weights?: Record<string, number>;
  rule?: string;
  unticked?: string[];
}
export interface DeclaredMethods {
  methods: Method[];
  combination: { parameters: Parameter[] };
  preset: Combination;
  tags: Array<[tag: string, uses: number]>;
}
export interface Suggestions {
  methods: Combination | null;
  verdicts: number[];
  by: Record<string, number[]>;
  phrases: Record<string, Span[]>;
  terms: Array<[term: string, score: number]>;
  faults: string[];
}
export interface TrialColumn {
  sentences: number[];
  words: number;
  covered: number | null;
  precision: number | null;
  recall: number | null;
  f: number | null;
  optimal?: boolean;
}
export interface Trial {
  budget: number;
  standard: "marks" | "scus" | "references" | "none";
  columns: TrialColumn[];
  oracle: TrialColumn | null;
  important: number[];
}
/** By the last part of the path, what can be asked about a document. */
export interface DocumentAnswers {
  clauses: Record<number, Span[]>;
  anaphors: Anaphor[];
  suggestions: Suggestions;
  reasons: string[];
  preview: Preview;
  [similar: `similar/${number}`]: Proposal[];
}

// The start page and repairs

export interface DocumentRow extends DocumentName {
  topic: number;
  topicName: string;
  topicTitle: string;
  query: string;
  genre: string;
  words: number;
  marks: number;
  finished: boolean;
}
export interface Overview {
  documents: DocumentRow[];
  count: number;
  finished: number;
  topics: number;
  page: number;
}
export interface Topic {
  id: number;
  name: string;
  documents: number;
  summaries: number;
}
export interface TopicText {
  id: number;
  kind: string;
  name: string;
  opening: string;
}
export interface Removal {
  number: number;
  action: string;
  what: string;
  time: string;
}
export interface Repair {
  action: string;
  what: string;
  affected: Array<{ annotator: string; work: string; count: number; effect: string }>;
  notes: string[];
  takes_away: boolean;
  /** Its number in the bin. */
  number: number | null;
}
export interface Imported {
  added: Record<string, number>;
  skipped: Array<[file: string, reason: string]>;
}

// Pyramids and peers

export interface PyramidText {
  pattern: string | null;
  text: string;
  references: Array<
    [author: string, header: number, headerEnd: number, start: number, end: number]
  >;
}
export interface BuiltPyramid {
  annotator: string;
  inForce: boolean;
  weights: number[];
}
export interface FilePyramid {
  digest: string;
  files: number;
  weights: number[];
}
export interface PyramidTopic {
  id: number;
  name: string;
  title: string;
  references: number;
  peers: number;
  mayBuild: boolean;
  pyramids: BuiltPyramid[];
  inFiles: FilePyramid[];
}
export interface FileScu {
  uid: string;
  label: string;
  contributors: string[];
}
export interface Annotation {
  annotator: string;
  finished: boolean;
  review: number;
  modified: number | null;
  differs: boolean;
}
export interface ListedPeer {
  id: number;
  name: string;
  opens: string;
  annotations: Annotation[];
}
/** An SCU, or non-matching. */
export interface Choice {
  uid: string;
  label: string;
  new?: boolean;
  seen?: Seen;
}
export interface OfferedScu extends Choice {
  weight: number;
  wordings: string[];
}
/** What became of a match when the pyramid changed. */
export interface Fate extends Choice {
  review?: string | null;
  overruled?: boolean;
}
export interface ProposedMatches {
  summary: number;
  by: string;
  matches: Array<Choice & { parts: Span[] }>;
}
export interface PeerScore {
  modified: number | null;
  original: number | null;
  kennedy: number | null;
  scus: number;
  repetitions: number;
  reason: string | null;
  signature: string;
}
export interface PeerState {
  scus: OfferedScu[];
  sentences: Span[];
  untouched: Span[];
  proposals: Record<number, ProposedMatches>;
  fates: Array<Fate & { stored: string; position: number }>;
  score: PeerScore;
  inForce: boolean;
  differs: boolean;
}
/** By the last part of the path, what can be asked about a peer. */
export interface PeerAnswers {
  state: PeerState;
  likely: Array<Record<string, number>>;
  moved: Entries;
}

// The corpus

export interface Label {
  state: "positive" | "negative" | "unlabelled";
  scus: string[];
  changed?: string | null;
}
export interface CorpusSentence extends Label {
  key: string;
  name: string;
  text: string;
  document: string;
  index: number;
  peers: string[];
  offered: string[];
}
export interface CorpusScu extends Choice {
  weight: number;
}
export interface Trace {
  key: string;
  peer: string;
  text: string;
  confidence: number;
  sources: string[];
  scus: string[];
}
export interface CorpusView {
  sentences: CorpusSentence[];
  scus: CorpusScu[];
  traces: Trace[];
  entries: Entries;
  promising: number[];
  imported: boolean;
  peers: number;
  lines: number;
  leftOut: string[];
}
export interface OptimalExtract {
  indices: number[];
  words: number;
  unique_weight: number;
  total_weight: number;
  unique_scus: number;
  optimal: boolean;
  bound: number;
  reason: string | null;
  signature: string;
  pyramid: Pick<PeerScore, "modified" | "reason" | "signature"> | null;
}

// Comparing and adjudicating

export interface Agreement {
  measure: string;
  scope: string;
  names: string[];
  items: number;
  alpha: number | null;
  low: number | null;
  high: number | null;
  reason: string | null;
  notes: string[];
  signature: string;
}
export interface SharedSubject extends DocumentName {
  topic: string;
  finished: string[];
  unfinished: string[];
  disagreements: number | null;
  reason: string | null;
  gold: "finished" | "outdated" | "begun" | "none";
}
export interface UnfinishedWork {
  name: string;
  documents: number;
  peers: number;
}
export interface Version {
  name: string;
  state: string;
}
export interface MarksVersion extends Version {
  entries: Entries;
  groups: Record<string, { gold: string; elsewhere: number }>;
}
export interface LineMatch extends Fate {
  stored?: string;
  entry: Contributor;
  lines: number[];
}
export interface ScusVersion extends Version {
  matches: LineMatch[];
}
export interface Comparison<V extends Version> {
  versions: V[];
  majority: V | null;
  disagreements: Record<number, string[]>;
  agreement: Agreement[];
  changed: string[];
  notes?: string[];
}
export interface MarksComparison extends Comparison<MarksVersion> {
  groupsInUse: string[];
}
export interface ScusComparison extends Comparison<ScusVersion> {
  title: string;
  frame: Entries;
  lines: Span[];
  scus: Record<string, [label: string, weight: number]>;
  held: LineMatch[];
}

// Ratings

export type Question = [name: string, explanation: string];
export interface RatingTask {
  number: number;
  size: number;
  done: number;
  closed: boolean;
}
export interface RatedItem {
  key: string;
  topic: number;
  text: string;
}
export interface BlindStudy {
  items: RatedItem[];
  questions: Question[];
  closed: boolean;
  scale: [low: number, high: number];
  topics: Record<number, [title: string, query: string]>;
}
export interface SourceDocument {
  title: string;
  known: boolean;
  paragraphs: string[];
}
export interface ListedStudy {
  number: number;
  name: string;
  closed: boolean;
  size: number;
  raters: Array<[name: string, done: number]>;
}
export interface Study extends ListedStudy {
  scale: [low: number, high: number];
  budget: string;
  seed: number;
  notes: Array<{ topic: string; system: string; reason: string; made: boolean }>;
  closes: { topics: number; documents: number };
  heldUp: Array<[rater: string, counts: Record<string, number>]>;
  exposed: string[];
}
export interface Estimate {
  low: number | null;
  high: number | null;
  reason: string | null;
}
export interface Means {
  systems: string[];
  signature: string;
  rows: Array<{
    question: string;
    cells: Array<Estimate & { mean: number | null; ratings: number; topics: number }>;
    agreement: Estimate & { alpha: number | null };
  }>;
}
export interface StudyList {
  studies: ListedStudy[];
  imported: boolean;
}
export interface StudyChoices {
  topics: Array<[id: number, name: string, title: string]>;
  systems: Array<{ id: string; label: string; group: string }>;
  ticked: string[];
  raters: string[];
  questions: Question[];
  mostQuestions: number;
  scale: [low: number, high: number];
}

// The team and its log

/** The kinds of work that can be assigned, in the order in which they are shown. */
export type AssignableKinds = Record<string, { title: string; noun: string; finishes: boolean }>;
export interface Progress {
  assigned: number | null;
  begun: number;
  finished: number;
}
/** Also has the person's progress under the name of each assignable kind. */
export type TeamMember = {
  name: string;
  state: string;
  group: string | null;
  lastEdit: string | null;
  closed?: Record<string, number>;
} & Record<string, Progress>;
export interface BlindShare {
  percent: number;
  seed: number;
}
export interface Team {
  people: TeamMember[];
  kinds: Record<string, { count: number; unassigned: number | null }>;
  blind: BlindShare;
}
export interface Trust {
  annotator: string;
  finding: string;
  reason: string | null;
  accepts_everything: boolean;
  accepted: number | null;
  own_marks: number | null;
  agreement_with: number | null;
  agreement_without: number | null;
  documents_with: number;
  documents_without: number;
  difference: number | null;
  low: number;
  high: number;
}
export interface Tuning {
  genre: string;
  documents: number;
  reason: string | null;
  based_on: string;
  parameters: Array<{ name: string; now: number; best: number; low: number; high: number }>;
  now: Record<string, number>;
  best: Record<string, number>;
  preset: Combination;
}
export interface Overrides {
  genre: string;
  method: string;
  reason: string | null;
  rate: number | null;
  highlights: number;
  refused: number;
  left_unmarked: number;
  dimmings: number;
  dimmings_overridden: number;
}
export interface Usage {
  genre: string;
  annotator: string | null;
  reason: string | null;
  documents: number;
  finished: number;
  median_seconds: number | null;
  words_per_minute: number | null;
  methods: Record<string, number>;
}
export interface Insights {
  documents: number;
  sampled: number;
  signature: string;
  trust: Trust[];
  tuning: Tuning[];
  overrides: Overrides[];
  usage: Usage[];
  times: Array<{
    topic: string;
    document: string;
    annotator: string;
    seconds: number;
    finished: boolean;
  }>;
}

// Checklists

export interface ChecklistQuestion {
  key: string;
  label: string;
  /** These two are for the adjudicator alone. */
  votes?: Record<string, string>;
  prediction?: number | null;
}
export interface JudgeProgress {
  summaries: number;
  finished: number;
  questionsLeft: number;
  /** The alias of the summary to open. */
  start: number | null;
}
export interface ChecklistTopic extends DocumentName {
  outputs: number;
  references: number;
  scus: number;
  unreviewed: number;
}
export interface ChecklistOverview {
  systems: number;
  topics: ChecklistTopic[];
  share: number | null;
  pairs: number;
  asked: number;
  answered: number;
  ties: number;
  outsideSample: number;
  unassigned: number;
  judges: Array<[name: string, answers: number]>;
  agreement: { alpha: number | null; questions: number; reason: string | null } | null;
  adjudication: JudgeProgress;
}
export interface SampleForecast {
  share: number;
  unanswered: number;
  unread: number;
  error: number;
}

// Pages and routes

export interface CommonFacts {
  project: string;
  person: { name: string; owner: boolean };
}

/** What each page is given beside the common facts, by the name of its script. */
export interface PageFacts {
  adjudicate: { adjudicator: string } & ({ peer: number } | { document: number; levels: Level[] });
  checklist: {
    annotator: string;
    adjudicating: boolean;
    guidelines: string;
    text: string;
    questions: ChecklistQuestion[];
    position: number;
    summaries: number;
    /** Summaries go by their aliases. */
    summary: number;
    previous: number | null;
    following: number | null;
    nextUnfinished: number | null;
  };
  corpus: { topic: number; name: string };
  laboratory: { document: number | null; documents: DocumentName[]; note: string | null };
  peer: {
    annotator: string;
    annotators: string[];
    summary: number;
    text: string;
    topic: number;
    topicName: string;
    names: Array<[summary: number, name: string]>;
    firstNewUid: number;
  };
  peers: { name: string; peers: ListedPeer[]; hasPyramid: boolean };
  pyramid: {
    topic: DocumentName & { query: string };
    annotator: string;
    inForce: boolean;
    lastUid: number;
    inFiles: FilePyramid[];
    hasSample: boolean;
    nextDraft: number | null;
  };
  "pyramid-file": {
    topic: DocumentName;
    digest: string;
    files: number;
    scus: FileScu[];
    references: Array<[author: string, text: string]>;
  };
  pyramids: { topics: string[] };
  rate: { study: number };
  ratings: {
    view: "list" | "design" | "results";
    study: number;
    choices: StudyChoices;
    kinds: AssignableKinds;
  };
  reader: { document: number; settings: Settings; suggestions: boolean };
  start: { settings: Settings; largestUpload: number; hasSample: boolean };
  team: { url: string; topics: string[]; kinds: AssignableKinds };
}

/** What `get` gives, by path. */
export interface GetAnswers {
  [path: `/api/sheets/${string}`]: SheetState;
  [path: `/api/documents/${number}`]: Doc;
  [path: `/api/documents/${number}/groups`]: Record<string, Member[]>;
  [path: `/api/documents/${number}/methods`]: DeclaredMethods;
  "/api/overview": Overview;
  "/api/score-uses": Record<string, number>;
  "/api/catalogue": Topic[];
  [path: `/api/catalogue/${number}`]: TopicText[];
  "/api/checklists": JudgeProgress;
  "/api/checklists/overview": ChecklistOverview;
  "/api/checklists/forecast": SampleForecast[];
  [path: `/api/pyramids/${number}/draft`]: SuggestedScu[];
  "/api/bin": Removal[];
  "/api/pyramids": { topics: PyramidTopic[]; more: boolean; page: number };
  [path: `/api/pyramids/${number}/text`]: PyramidText | null;
  [path: `/api/pyramids/${number}/left-out`]: {
    named: Array<{ id: number; name: string; annotator: string }>;
    others: number;
  };
  [path: `/api/topics/${number}/corpus`]: CorpusView;
  [path: `/api/topics/${number}/corpus/summaries`]: Record<string, OptimalExtract>;
  "/api/compare": {
    documents: SharedSubject[];
    peers: SharedSubject[];
    unfinished: UnfinishedWork[];
  };
  "/api/compare/agreement": Agreement[];
  [path: `/api/compare/documents/${number}`]: MarksComparison;
  [path: `/api/compare/peers/${number}`]: ScusComparison;
  "/api/ratings": RatingTask[];
  [path: `/api/rate/${number}`]: BlindStudy;
  [path: `/api/rate/${number}/topics/${number}`]: SourceDocument[];
  "/api/studies": StudyList;
  [path: `/api/studies/${number}`]: { table: Means; study: Study | null };
  "/api/team": Team;
  "/api/insights": Insights;
}

/** What `post` gives, by path. */
export interface PostAnswers {
  "/api/edits": { merged: boolean };
  [path: `/api/documents/${number}/suggestions`]: Suggestions;
  [path: `/api/documents/${number}/laboratory`]: Trial;
  [path: `/api/documents/${number}/${"join" | "split" | "put-back"}`]: { affected: Consequence[] };
  "/api/repairs": Repair;
  "/api/studies": { study: number };
  "/api/team/invite": { link: string };
  "/api/team/assign": { added: Record<string, number> };
}

/** Nothing is known of the answer to a path that is not listed. */
export type Answer<Answers, Path> = Path extends keyof Answers ? Answers[Path] : unknown;
