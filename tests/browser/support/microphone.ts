import type { LaunchOptions } from "@playwright/test";

import { launchOptions } from "./chromium.ts";

/** Chromium's microphone plays this WAV file once, as it is each time that a page opens the microphone. */
export function withMicrophone(file: string): LaunchOptions {
  const args = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream", `--use-file-for-fake-audio-capture=${file}%noloop`];
  return { ...launchOptions, args: [...(launchOptions.args ?? []), ...args] };
}

/** A WAV file of a warbling tone, or of silence. */
export function sound(seconds: number, loudness: number): Buffer {
  const rate = 16_000;
  const samples = Int16Array.from({ length: seconds * rate }, (_, at) => loudness * 32_000 * Math.sin(at / 9 + 40 * Math.sin(at / 700)));
  const head = Buffer.from("RIFF----WAVEfmt ----\x01\0\x01\0--------\x02\0\x10\0data----", "latin1");
  const fields = { 4: 36 + samples.byteLength, 16: 16, 24: rate, 28: 2 * rate, 40: samples.byteLength };
  for (const [at, value] of Object.entries(fields)) head.writeUInt32LE(value, Number(at));
  return Buffer.concat([head, Buffer.from(samples.buffer)]);
}
