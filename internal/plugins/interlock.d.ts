// Types for the script that a plugin's panel loads from /interlock.js.

declare namespace Interlock {
  type Risk = "read" | "write" | "dangerous";
  type Preset = "read-only" | "workspace-write" | "danger-full-access";

  /** What a refused or failed call rejects with. */
  interface CallError extends Error {
    code:
      | "PERMISSION_DENIED"
      | "NOT_FOUND"
      | "INVALID_PARAMS"
      | "CONFIRMATION_REQUIRED"
      | "CONFLICT"
      | "LIMIT_EXCEEDED"
      | "STORAGE_FAILED"
      | "INTERNAL"
      /** The console lost the host. The call may or may not have run. */
      | "UNAVAILABLE";
  }

  interface Session {
    id: string;
    /** Empty until someone gives one. */
    title: string;
    preset: Preset;
    /** These are set while its Full access is timed. One turn's has no endsAt. */
    duration?: string;
    endsAt?: string;
    returnsTo?: Preset;
    /** The title is the agent's, or the first message. */
    autoTitle?: boolean;
  }

  interface SessionDetail extends Session {
    /** How the console and its prompts name the session. */
    number: number;
    /** The project's folder, and the agent's name. */
    workspace: string;
    agent: string;
    /** RFC 3339 times. `updated` is when the transcript last grew. */
    created: string;
    updated: string;
    entries: number;
  }

  interface Entry {
    seq: number;
    kind: "prompt" | "reply" | "thought" | "output" | "tool" | "request" | "notice" | "changed" | "todo";
    status?: "pending" | "running" | "done" | "failed" | "stopped" | "approved" | "rejected";
    /** "user", "mcp" or "plugin:<id>". */
    sender?: string;
    requestId?: number;
    /** A request for the host:port in `text`, one that holds nothing up, a question with `fields`, or an entry that a later one stands for. */
    variant?: "host" | "standing" | "question" | "superseded";
    /** The request is for a command that would run outside the sandbox. */
    outside?: boolean;
    title?: string;
    text?: string;
    /** The lines of output in which something was overwritten or replaced, as printed. */
    original?: string;
    /** The host's own words, by language tag. */
    note?: Record<string, string>;
    diffs?: Diff[];
    /** What a turn or an undo changed: the first of `total` files, without their hunks. */
    changes?: { id: string; undo?: boolean; restorable?: boolean; files?: (Diff & { unkept?: boolean })[]; total?: number };
    /** A prompt's images, which only the user can see. */
    images?: { id: string; type: string }[];
    steps?: { text: string; status: "pending" | "running" | "done" }[];
    /** `values` are a field's default, and once it is answered, the answer. */
    fields?: { name: string; type: string; title?: string; description?: string; values?: string[] }[];
    /** The next steps that a notice offers, and the message that compacts. */
    remedies?: ("compact" | "startOver")[];
    command?: string;
  }

  interface Diff {
    path: string;
    action?: "create" | "modify" | "delete" | "move" | "read";
    /** Where a move takes the file from. */
    from?: string;
    /** Where `path` leads, if it is through a link. */
    target?: string;
    hunks: string;
    added?: number;
    removed?: number;
    note?: Record<string, string>;
  }

  type None = Record<string, never>;

  /** Each operation's arguments and result. */
  interface Operations {
    "project/get": {
      args: None;
      result: { workspace: string; agent: string; defaultPreset: Preset; defaultRevision: number };
    };
    "settings/setDefaultPreset": { args: { preset: Preset; revision?: number }; result: None };
    "session/list": { args: None; result: { sessions: Session[] } };
    "session/get": { args: { sessionId: string }; result: SessionDetail };
    "session/getTranscript": { args: { sessionId: string; from?: number; count?: number }; result: { entries: Entry[] } };
    "session/create": { args: { title?: string }; result: Session };
    "session/rename": { args: { sessionId: string; title: string }; result: Session };
    /** Only Full access takes a duration: "90s", "15m", "1h30m", up to "24h", or "turn". */
    "session/configure": { args: { sessionId: string; preset: Preset; duration?: string }; result: Session };
    "session/delete": { args: { sessionId: string }; result: None };
    "agent/getStatus": {
      args: { sessionId: string };
      /** An idle session can have requests too: standing ones. */
      result: { status: "idle" | "working" | "waiting"; queued: number; requestIds: number[] };
    };
    "agent/prompt": { args: { sessionId: string; text: string }; result: None };
    "agent/stop": { args: { sessionId: string }; result: None };
    /** Approving a host lasts for the session. Only the user can approve a change of preset. */
    "tool/resolvePermission": { args: { requestId: number; decision: "approve" | "reject"; sessionId?: string }; result: None };
    "workspace/list": {
      args: { path?: string; sessionId?: string };
      result: { entries: { name: string; type: "file" | "folder" | "link" | "other" }[]; truncated: boolean };
    };
    "workspace/read": { args: { path: string; sessionId?: string }; result: { text: string } };
  }

  interface Desktop {
    /** Lists the catalog. Like `invoke`, it needs the desktop.control grant. */
    operations(): Promise<{ id: keyof Operations; description: string; risk: Risk }[]>;
    /**
     * Calls an operation. A dangerous one needs `confirm: true`, and then waits
     * for the user's answer. A refusal rejects with a {@link CallError}.
     */
    invoke<Id extends keyof Operations>(request: {
      operation: Id;
      args?: Operations[Id]["args"];
      confirm?: boolean;
    }): Promise<Operations[Id]["result"]>;
  }
}

declare const interlock: Window["interlock"];

interface Window {
  interlock: {
    readonly desktop: Interlock.Desktop;
    /** Calls `listener` with the console's language, such as "en" or "zh", once that is known and on each change. */
    onLanguage(listener: (language: string) => void): void;
  };
}
