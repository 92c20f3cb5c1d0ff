"""Whisper behind OpenAI's transcription route, and Piper's voices at /speak. It prints its address."""

import email
import io
import json
import wave
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import av
import numpy
from huggingface_hub import hf_hub_download
from piper import PiperVoice
from transformers import WhisperForConditionalGeneration, WhisperProcessor

WHISPER = "openai/whisper-base"
RATE = 16_000

processor = WhisperProcessor.from_pretrained(WHISPER)
whisper = WhisperForConditionalGeneration.from_pretrained(WHISPER)


@cache
def voice(name):
    locale, speaker, quality = name.split("-")
    path = f"en/{locale}/{speaker}/{quality}/{name}.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", file) for file in (path, f"{path}.json")))


def transcribe(recording, language):
    resampler = av.AudioResampler("flt", "mono", RATE)
    frames = av.open(io.BytesIO(recording)).decode(audio=0)
    samples = numpy.concatenate([part.to_ndarray()[0] for frame in frames for part in resampler.resample(frame)])
    features = processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
    tokens = whisper.generate(features, language=language, max_new_tokens=100)
    return processor.batch_decode(tokens, skip_special_tokens=True)[0]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query, sound = dict(parse_qsl(urlsplit(self.path).query)), io.BytesIO()
        with wave.open(sound, "wb") as file:
            for number, chunk in enumerate(voice(query["voice"]).synthesize(query["text"])):
                if number == 0:
                    file.setparams((1, 2, chunk.sample_rate, 0, "NONE", ""))
                # Nobody starts to speak at the instant that a microphone opens, nor runs sentences together.
                file.writeframes(bytes(2 * (chunk.sample_rate // 3)) + chunk.audio_int16_bytes)
        self.answer(sound.getvalue())

    def do_POST(self):
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        form = email.message_from_bytes(head + self.rfile.read(int(self.headers["Content-Length"])))
        fields = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in form.get_payload()
        }
        self.answer(json.dumps({"text": transcribe(fields["file"], fields["language"].decode())}).encode())

    def answer(self, body):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(body)


server = HTTPServer(("127.0.0.1", 0), Handler)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
