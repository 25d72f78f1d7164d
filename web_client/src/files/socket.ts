import type {
  AdventureLoaded,
  Export,
  ExportAdventure,
  Exported,
  Import,
  Imported,
  LoadAdventure,
  LoadArt,
  LoadMap,
  LoadPack,
  LoadPortrait,
  PackLoaded,
  PictureLoaded,
  Progress,
  Ready,
} from "../protocol/files.gen";
import type { Error as Failure } from "../protocol/frames.gen";
import { socketUrl } from "../session/route";

const CHUNK_BYTES = 48 * 1024;
const AHEAD_BYTES = 1024 * 1024;
const STALL_MS = 90_000;

type Upload = Import | LoadAdventure | LoadPack | LoadArt | LoadMap | LoadPortrait;
type Heard =
  Ready | Progress | Exported | Imported | AdventureLoaded | PackLoaded | PictureLoaded | Failure;

export interface Watch {
  onProgress: (progress: Progress) => void;
  signal: AbortSignal;
}

export const UNWATCHED: Watch = { onProgress() {}, signal: new AbortController().signal };

/** One request on its own socket. It ends with the first frame that `hear` makes a result of. */
function converse<Result>(
  request: Export | ExportAdventure | Upload,
  { onProgress, signal }: Watch,
  hear: (frame: Heard | Blob, socket: WebSocket) => Result | undefined,
): Promise<Result> {
  const socket = new WebSocket(socketUrl("files"));
  let stall: ReturnType<typeof setTimeout> | undefined;
  return new Promise<Result>((resolve, reject) => {
    const lost = () => reject(new Error("The connection to the server was lost. Try again."));
    stall = setTimeout(lost, STALL_MS);
    signal.onabort = () => reject(signal.reason);
    socket.onclose = lost;
    socket.onopen = () => socket.send(JSON.stringify(request));
    socket.onmessage = ({ data }: MessageEvent<string | Blob>) => {
      clearTimeout(stall);
      stall = setTimeout(lost, STALL_MS);
      const frame = typeof data === "string" ? (JSON.parse(data) as Heard) : data;
      if (frame instanceof Blob) return void hear(frame, socket);
      if (frame.type === "error") return reject(new Error(frame.message, { cause: frame.code }));
      if (frame.type === "progress") onProgress(frame);
      const result = hear(frame, socket);
      if (result) resolve(result);
    };
  }).finally(() => {
    clearTimeout(stall);
    socket.close();
  });
}

export function fetchExport(table: string, key: string, watch: Watch): Promise<File> {
  return fetchFile({ type: "export", table, key }, watch);
}

export function fetchFile(request: Export | ExportAdventure, watch: Watch): Promise<File> {
  const pieces: Blob[] = [];
  return converse(request, watch, (frame) => {
    if (frame instanceof Blob) pieces.push(frame);
    else if (frame.type === "exported") {
      return new File(pieces, frame.file_name, { type: "application/octet-stream" });
    }
    return undefined;
  });
}

export function sendImport(file: File, hostKey: string, watch: Watch): Promise<Imported> {
  return sendFile(
    { type: "import", host_key: hostKey, size_bytes: file.size },
    file,
    watch,
    "created",
  );
}

/** Resolves to the frame of type `last`. A refusal is thrown, with its code as the `cause`. */
export function sendFile<Last extends Heard["type"]>(
  request: Upload,
  file: File,
  watch: Watch,
  last: Last,
) {
  let sent = 0;
  // The server's reports pace the upload, so a large file is never all in memory.
  const sendAhead = (socket: WebSocket, received: number) => {
    for (; sent < Math.min(file.size, received + AHEAD_BYTES); sent += CHUNK_BYTES) {
      socket.send(file.slice(sent, sent + CHUNK_BYTES));
    }
  };
  return converse(request, watch, (frame, socket) => {
    if (frame instanceof Blob) return undefined;
    if (frame.type === "ready") sendAhead(socket, 0);
    if (frame.type === "progress" && frame.stage === "sending") sendAhead(socket, frame.done);
    return frame.type === last ? (frame as Extract<Heard, { type: Last }>) : undefined;
  });
}
