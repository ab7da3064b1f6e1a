// Web Audio, which a browser allows only after a tap or a key.
import { download } from "./files.js";
import { heap } from "./heap.js";

const { site } = window.cover;
const FULL_SCALE = 32768;
const RAMP_SECONDS = 0.005;
const decoded = new Map();
let context = null;

function allow() {
  context ??= window.AudioContext ? new AudioContext() : null;
  if (context?.state !== "running") context?.resume();
}

export const soundReady = () => context?.state === "running" && !document.hidden;

export function startSound(address, length, rate, gain, loop, first) {
  const samples = new Int16Array(heap.bytes(address, length).buffer, address, length / 2);
  // Any rate can be had by playing faster or slower, while a buffer's own has narrow limits.
  const buffer = context.createBuffer(2, length / 4, context.sampleRate);
  for (const side of [0, 1]) {
    const floats = buffer.getChannelData(side);
    for (let at = 0; at < floats.length; at++) floats[at] = samples[2 * at + side] / FULL_SCALE;
  }
  const source = new AudioBufferSourceNode(context, {
    buffer,
    loop,
    playbackRate: rate / context.sampleRate,
  });
  const volume = new GainNode(context, { gain });
  const setGain = (level) => volume.gain.setTargetAtTime(level, context.currentTime, RAMP_SECONDS);
  source.connect(volume).connect(context.destination);
  source.onended = () => volume.disconnect();
  source.start(0, first / context.sampleRate);
  return {
    setGain,
    stop() {
      setGain(0);
      source.stop(context.currentTime + 6 * RAMP_SECONDS);
    },
  };
}

// Decoders differ in what they leave at the end, so the number of frames is the site's.
async function decode(bytes, { rate, frames, channels }) {
  const buffer = await new OfflineAudioContext(1, 1, rate).decodeAudioData(bytes);
  const samples = new Int16Array(frames * channels);
  for (let side = 0; side < channels; side++) {
    const floats = buffer.getChannelData(side).subarray(0, frames);
    for (let at = 0; at < floats.length; at++) {
      samples[channels * at + side] = Math.max(
        -FULL_SCALE,
        Math.min(Math.round(floats[at] * FULL_SCALE), FULL_SCALE - 1),
      );
    }
  }
  return samples;
}

// A job that ends without samples leaves the game to synthesise the sound.
export function fetchSound(name) {
  const sound = site.sounds[name];
  const job = { done: !sound, samples: undefined, shape: sound?.shape };
  if (sound) {
    download(sound.file)
      .then(async (response) => {
        job.samples = await decode(await response.arrayBuffer(), sound);
      })
      .catch(console.warn)
      .finally(() => {
        job.done = true;
      });
  }
  return job;
}

export function decodeFiles(FS) {
  const jobs = Object.entries(site.sound_files).map(([digest, sound]) =>
    decode(FS.readFile(sound.path).buffer, sound).then((samples) =>
      decoded.set(digest, { ...sound, samples }),
    ),
  );
  return Promise.allSettled(jobs);
}

export const decodedSound = (digest) => decoded.get(digest);

for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, allow, { capture: true });
document.addEventListener("visibilitychange", () =>
  document.hidden ? context?.suspend() : context?.resume(),
);
