// What a release build costs to download.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

/** Where `scripts/dist` puts an example. */
export const distOf = (example: string): string => path.resolve(import.meta.dirname, "../../../target/dist", example);

export function filesOf(example: string): Map<string, Buffer> {
  const folder = distOf(example);
  return new Map(readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name))]));
}

export const zipped = (file: Buffer): Buffer => gzipSync(file, { level: 9 });

export function zippedBytes(example: string): number {
  return [...filesOf(example).values()].reduce((sum, file) => sum + zipped(file).length, 0);
}
