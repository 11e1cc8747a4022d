/** A display's content, by media type. */
export type Media = Record<string, string>;

/** What a worker is asked to run. After that, it may be sent "stop". */
export interface Job {
  module: WebAssembly.Module;
  argv: string[];
  env: Record<string, string>;
  files: Record<string, string | Uint8Array>;
  /** Buffers that some of the files lie in. They are moved to the worker, and back if the program exits. */
  loan?: Record<string, ArrayBuffer>;
  /** A file to hand back. */
  product?: string;
  /** The program is ended if it takes or prints more bytes than these, or prints more often. */
  mostMemory: number;
  mostText: number;
  mostPrints: number;
}

export type Output =
  | { type: "text"; stream: "stdout" | "stderr"; text: string }
  | { type: "display"; id: string; data: Media; ifCutShort?: Media };

/** How a program ended. */
export type Ending =
  | { type: "exit"; code: number; product?: Uint8Array<ArrayBuffer>; loan?: Job["loan"] }
  | { type: "ended"; cause: "memory" | "text" | "stack" | "stop" }
  | { type: "broken"; error: string };

export type Message = Output | Ending | { type: "more time" };
