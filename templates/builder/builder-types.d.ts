// What the page and Python say to each other. sheetgen/builder/engine/widgets.py explains each field.

/** Something to do to the character. Python makes these, and the page only hands them back. */
type Change = { do: string; [detail: string]: unknown };
/** A character and what goes with it. The page keeps it, and never looks inside. */
type Work = Record<string, unknown>;
/** Text, perhaps with emphasis, lists and paragraphs. */
type Prose = string | (string | { tag: string; children: Prose })[];

interface Button {
  kind: "button";
  label: string;
  spoken?: string;
  change?: Change;
  go?: string;
  href?: string;
  command?: string;
  look?: string;
  icon?: string;
  off?: string;
  pressed?: boolean;
}

interface Input {
  kind: "input";
  label: string;
  name?: string;
  type?: "text" | "number" | "long" | "lines" | "select";
  value?: string;
  options?: string[];
  hint?: string;
  change?: Change;
  needed?: boolean;
  bare?: boolean;
}

interface Spinner {
  label: string;
  value?: string;
  of?: string;
  less: Button;
  more: Button;
  typed: Change;
  low?: boolean;
}

interface Listing {
  kind: "listing";
  key: string;
  name: string;
  note?: Prose;
  about?: Prose;
  warning?: string;
  tags?: { name: string; colour: number }[];
  tick?: Button;
  figure?: string;
  spinner?: Spinner;
  beside?: Block[];
  below?: Block[];
  filters?: string[];
}

interface OptionCard {
  kind: "optioncard";
  key: string;
  button: Button;
  badge?: string;
  about?: Prose;
  details?: Prose;
}

interface Panel {
  kind: "panel";
  key: string;
  look: string;
  title?: string;
  about?: Prose;
  blocks?: Block[];
  folded?: boolean;
}

type EntryForm = { kind: "entryform"; key: string; inputs: Input[]; submit: Button };
type Paragraph = { kind: "paragraph"; text: Prose; look?: string };
type Readouts = { kind: "readouts"; boxes?: { label: string; value?: string; note?: string }[] };
type Matrix = { kind: "matrix"; label: string; head: string[]; rows: string[][] };
type Portrait = { kind: "portrait"; picture?: string; address?: string; label: string };
type SearchBox = { kind: "searchbox"; label: string; filters?: string[] };
type Share = { kind: "share"; fragment: string };
type Pdf = { kind: "pdf"; address: string; label: string };
type Block =
  | Button
  | Input
  | EntryForm
  | Listing
  | OptionCard
  | Panel
  | Paragraph
  | Readouts
  | Matrix
  | Portrait
  | SearchBox
  | Share
  | Pdf;

type Signpost = { id: string; name: string; note?: string; state?: "done" | "wrong" };
type Meter = { name: string; text: string; spent?: number; points?: number; colour: number; over?: boolean };

interface View {
  screen: string;
  title: string;
  subtitle?: string;
  heading: string;
  about?: Prose;
  topic?: string;
  tools?: Button[];
  steps?: Signpost[];
  meters?: Meter[];
  blocks?: Block[];
  summary?: Block[];
  status?: string;
  footer?: Button[];
  layout?: string;
}

type Question = { screen: string; work: Work | null; change: Change | null };

interface Answer {
  work?: Work;
  view?: View;
  said?: string[];
  refusal?: string[];
  dialog?: Panel;
  download?: { name: string; text: string; portrait?: string; portrait_name?: string };
  /** The change is one that Undo should take back. */
  is_edit?: boolean;
  /** The work was written to a file, which an address with this ending opens. */
  saved_as?: string;
  /** What was opened is a newer form of the kept character with this id. */
  same_as?: string;
}

/** What builder.html holds for its scripts. */
interface Setup {
  store: string;
  labels: Record<string, string>;
  rules: Record<string, string>;
  /** On a published site: the files that the worker starts from. Otherwise a server answers. */
  runtime?: { folder: string; bundle: string; abi: string };
  /** The answer for a new character, to draw before Python has started. */
  first?: Answer;
  /** For a page that has one piece of work, such as the party, and no shelf of characters. */
  only?: string;
}

/** One character, as this browser keeps it. */
interface Kept {
  id: string;
  changed: number;
  work: Work | null;
  undo: { work: Work | null; screen: string }[];
  view?: View;
  /** The link or the file that it was opened from. */
  origin?: string;
  /** Portraits as data addresses, by the names that the work has for them. */
  pictures: Record<string, string>;
}

/** What drawn controls can ask of the page. */
interface Page {
  setup: Setup;
  press(button: Button, values?: Record<string, unknown>): Promise<boolean>;
  addressOf(screen: string): string;
  picture(name: string): string | undefined;
  say(lines: string[], isRefusal?: boolean): void;
}

/** Publishing writes this at the top of builder-offline.js: the files to keep, and a name that changes with them. */
declare const EDITION: { name: string; files: string[] };
