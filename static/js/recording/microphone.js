// The microphone, from the press that asks for it until it is let go.
const SLICE_MS = 500; // at most this much is lost with the page
const BITS_A_SECOND = 48_000;
const TICK_MS = 100;
const QUIETEST_DB = -55;

export const exists = () => Boolean(navigator.mediaDevices && window.MediaRecorder);

/** From 0 to 1. */
function loudness(analyser) {
  const samples = new Float32Array(analyser.fftSize);
  analyser.getFloatTimeDomainData(samples);
  const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
  return Math.max(0, 1 - (10 * Math.log10(power)) / QUIETEST_DB);
}

export class Microphone {
  #recorder;
  #began;
  #stopped = false;
  #cutShort = false;

  /** `listener` has `part(blob)` and `tick(level)`. */
  constructor(listener) {
    /** A promise of whether something cut it short. It is rejected if the microphone can't be had. */
    this.over = this.#record(listener);
  }

  get isOn() {
    return Boolean(this.#recorder);
  }

  get seconds() {
    return this.isOn ? (performance.now() - this.#began) / 1000 : 0;
  }

  stop() {
    this.#stopped = true;
    if (this.#recorder?.state === "recording") this.#recorder.stop();
  }

  async #record(listener) {
    const context = new AudioContext(); // Safari starts one only during a press
    const listening = new AbortController();
    let stream, ticking, awake;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
      if (this.#stopped) return false;
      const recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_A_SECOND });
      const stopped = new Promise((resolve) => (recorder.onstop = resolve));
      recorder.ondataavailable = ({ data }) => data.size && listener.part(data);
      recorder.start(SLICE_MS);
      [this.#recorder, this.#began] = [recorder, performance.now()];
      this.#watch(stream, listening.signal);
      if (navigator.wakeLock) awake = navigator.wakeLock.request("screen").catch(() => null); // a phone left alone would lock
      context.resume().catch(() => null); // iOS suspends it as the microphone opens
      const analyser = context.createAnalyser();
      context.createMediaStreamSource(stream).connect(analyser);
      ticking = setInterval(() => listener.tick(loudness(analyser)), TICK_MS);
      await stopped;
      return this.#cutShort || !this.#stopped;
    } finally {
      for (const track of stream?.getTracks() ?? []) track.stop();
      clearInterval(ticking);
      listening.abort();
      context.close();
      awake?.then((lock) => lock?.release());
    }
  }

  #watch(stream, signal) {
    const cut = () => {
      this.#cutShort ||= !this.#stopped;
      this.stop();
    };
    // A phone call mutes the track, and an unplugged headset ends it.
    for (const type of ["mute", "ended"]) stream.getTracks()[0].addEventListener(type, cut, { signal });
    addEventListener("pagehide", cut, { signal });
    // A hidden phone is locked or put away. On a computer, the call's window may just lie on top.
    document.addEventListener("visibilitychange", () => document.hidden && matchMedia("(pointer: coarse)").matches && cut(), { signal });
  }
}
