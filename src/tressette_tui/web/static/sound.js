// Quiet sounds and vibration for the table. The sounds are made here, from noise and sine waves.

let audio = null;
let last = null; // what was on the table at the screen before

// A browser allows sound only once the player has touched the page.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { capture: true });

function wake() {
  if (!last?.on) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

export function playSounds(root, on) {
  const before = last;
  const cards = [...root.querySelectorAll(".trick [data-card]")].map((card) => card.dataset.card);
  last = { on, cards, table: root.querySelector(".felt"), won: root.querySelector(".plaque") };
  if (!on || !audio || !last.table || last.table !== before?.table) return;
  if (last.won && !before.won) {
    [523, 659, 784].forEach((pitch, index) => ring(pitch, index * 0.11));
    navigator.vibrate?.([30, 60, 30]);
  } else if (cards.some((card) => !before.cards.includes(card))) {
    rustle(2400, 0.07, 0.16); // a card is laid down
    navigator.vibrate?.(8);
  } else if (before.cards.length === 2 && !cards.length) {
    rustle(900, 0.2, 0.07); // the trick is swept up
  }
}

// A friend is waiting.
export function chime() {
  if (!audio) return;
  [784, 1047].forEach((pitch, index) => ring(pitch, index * 0.16, 0.15));
  navigator.vibrate?.([80, 60, 80]);
}

function rustle(pitch, seconds, loudness) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  fade(noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch })), 0, seconds, loudness);
  noise.start();
}

function ring(pitch, delay, loudness = 0.05) {
  const tone = new OscillatorNode(audio, { frequency: pitch });
  fade(tone, delay, 0.5, loudness);
  tone.start(audio.currentTime + delay);
  tone.stop(audio.currentTime + delay + 0.5);
}

function fade(source, delay, seconds, loudness) {
  const [volume, start] = [new GainNode(audio, { gain: 0 }), audio.currentTime + delay];
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.006);
  volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  source.connect(volume).connect(audio.destination);
}
