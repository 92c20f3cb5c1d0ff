// The two objects of the Web Speech API, scripted. Headless Chromium has no voices and no microphone.

import type { Page } from "@playwright/test";

interface Handlers {
  lang?: string;
  onresult?: ((event: object) => void) | null;
  onerror?: ((event: object) => void) | null;
  onend?: (() => void) | null;
}

declare global {
  interface Window {
    speech: {
      /** Every recognition that was started, and the one that has the microphone. */
      started: Handlers[];
      listening?: Handlers;
      spoken: string[];
      speaking?: Handlers;
      /** Whether the microphone was ever open while a voice spoke. */
      overlapped: boolean;
    };
  }
}

interface Options {
  /** The name of the recognition class, or none for a browser without one. */
  recognition?: "SpeechRecognition" | "webkitSpeechRecognition" | "none";
  /** An error that each recognition ends with. */
  error?: string;
  /** Whether an utterance goes on until `finish`. */
  holds?: boolean;
  isIos?: boolean;
}

export class Speech {
  private constructor(private readonly page: Page) {}

  static async install(page: Page, options: Options = {}): Promise<Speech> {
    await page.addInitScript(({ recognition = "SpeechRecognition", error, holds, isIos }) => {
      const speech: Window["speech"] = (window.speech = { started: [], spoken: [], overlapped: false });
      class Recognition implements Handlers {
        onerror: Handlers["onerror"];
        start(): void {
          speech.started.push((speech.listening = this));
          speech.overlapped ||= speech.speaking !== undefined;
          if (error) queueMicrotask(() => this.onerror?.({ error }));
        }
        abort(): void {
          speech.listening = undefined;
        }
      }
      const synthesis = {
        // As on iOS, nothing is spoken until something has been asked for inside a press.
        isLocked: isIos,
        speak(utterance: Handlers & { text: string }): void {
          this.isLocked &&= !(window.event?.isTrusted && /^(click|keydown)$/.test(window.event.type));
          if (this.isLocked || utterance.text === "") return;
          speech.spoken.push(utterance.text);
          speech.speaking = utterance;
          speech.overlapped ||= speech.listening !== undefined;
          if (!holds) queueMicrotask(() => ((speech.speaking = undefined), utterance.onend?.()));
        },
        cancel: (): void => void (speech.speaking = undefined),
      };
      const objects = {
        SpeechRecognition: undefined,
        webkitSpeechRecognition: undefined,
        [recognition]: Recognition,
        speechSynthesis: synthesis,
        SpeechSynthesisUtterance: class {
          constructor(readonly text: string) {}
        },
      };
      for (const [name, value] of Object.entries(objects)) Object.defineProperty(window, name, { value });
    }, options);
    return new Speech(page);
  }

  spoken = (): Promise<string[]> => this.page.evaluate(() => window.speech.spoken);
  starts = (): Promise<number> => this.page.evaluate(() => window.speech.started.length);
  isListening = (): Promise<boolean> => this.page.evaluate(() => window.speech.listening !== undefined);
  language = (): Promise<string | undefined> => this.page.evaluate(() => window.speech.listening?.lang);
  isSpeaking = (): Promise<boolean> => this.page.evaluate(() => window.speech.speaking !== undefined);
  overlapped = (): Promise<boolean> => this.page.evaluate(() => window.speech.overlapped);

  /** Says this as soon as the microphone is open. */
  async say(transcript: string, isFinal = true): Promise<void> {
    await this.page.waitForFunction(() => window.speech.listening !== undefined);
    await this.deliverToAll(transcript, isFinal);
  }

  /** Gives a result to every recognition, however long ago it was stopped. */
  deliverToAll = (transcript: string, isFinal = true): Promise<void> =>
    this.page.evaluate(
      ({ transcript, isFinal }) => {
        const results = [Object.assign([{ transcript }], { isFinal })];
        window.speech.started.forEach((recognition) => recognition.onresult?.({ results, resultIndex: 0 }));
      },
      { transcript, isFinal },
    );

  /** Ends what is being said, and all that is queued behind it. */
  finish = (): Promise<void> =>
    this.page.evaluate(() => {
      for (let utterance; (utterance = window.speech.speaking); ) {
        window.speech.speaking = undefined;
        utterance.onend?.();
      }
    });
}
