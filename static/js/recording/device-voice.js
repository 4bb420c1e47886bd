// Reads typed words in a voice of this device. A voice that is not local would send them to its maker.
const speech = window.speechSynthesis;
let utterance; // Chrome forgets the events of one that nothing holds

/** For a language such as "de". The reader's own accent comes first. */
export function voiceFor(language) {
  const code = (tag) => tag.toLowerCase().replace("_", "-");
  const fits = (voice) => voice.localService && code(voice.lang).split("-")[0] === code(language).split("-")[0];
  const rank = (voice) => 2 * voice.default + navigator.languages.map(code).includes(code(voice.lang));
  return speech?.getVoices().filter(fits).sort((one, other) => rank(other) - rank(one))[0];
}

/** Most browsers list their voices a moment after they are first asked. */
export const whenVoicesCome = (then) => speech?.addEventListener("voiceschanged", then);

export function stop() {
  if (!utterance) return;
  utterance = utterance.onend = utterance.onerror = null;
  speech.cancel();
}

export function read(words, voice, then) {
  const over = () => {
    utterance = null;
    then();
  };
  utterance = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang, onend: over, onerror: over });
  speech.speak(utterance);
}

/** Call during a press: iOS lets a page speak later only if it has spoken in one. */
export function unlock(voice) {
  if (voice) speech.speak(Object.assign(new SpeechSynthesisUtterance(""), { voice }));
}

speech?.getVoices();
addEventListener("pagehide", stop);
