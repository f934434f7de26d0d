/** Small synthesised sounds, so that there is nothing to download. */

export type Cue = "move" | "deal" | "refuse" | "run" | "win";

let context: AudioContext | null = null;

function fade(audio: AudioContext, start: number, seconds: number, volume: number): GainNode {
  const gain = new GainNode(audio);
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(audio.destination);
  return gain;
}

/** A card meeting the felt: a short burst of filtered noise. */
function flick(audio: AudioContext, delay: number): void {
  const start = audio.currentTime + delay;
  const buffer = audio.createBuffer(1, audio.sampleRate * 0.07, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1700, Q: 0.7 });
  noise.connect(filter).connect(fade(audio, start, 0.07, 0.5));
  noise.start(start);
}

function chime(audio: AudioContext, frequencies: readonly number[], seconds: number): void {
  frequencies.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.09;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    tone.connect(fade(audio, start, seconds, 0.16));
    tone.start(start);
    tone.stop(start + seconds);
  });
}

export function playSound(cue: Cue): void {
  context ??= new AudioContext();
  void context.resume();
  if (cue === "move") flick(context, 0);
  if (cue === "deal") for (let card = 0; card < 10; card++) flick(context, card * 0.035);
  if (cue === "refuse") chime(context, [175, 147], 0.14);
  if (cue === "run") chime(context, [523, 659, 784], 0.45);
  if (cue === "win") chime(context, [392, 523, 659, 784, 1047, 784, 1047, 1319], 0.9);
}
