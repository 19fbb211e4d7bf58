"""Listening to a track."""
from harness import MOTES, Failure, Result, figure, row

# A kick twice a second under noise, which is as hard to decode as any music.
SONG = "aevalsrc='sin(377*t)*exp(-20*mod(t,0.5))/2+random(0)/20|random(1)/20':s=44100"


def make_song(bench, seconds):
    name = f"{seconds}.mp3"
    bench.run("ffmpeg", "-f", "lavfi", "-i", SONG, "-t", seconds, "-b:a", "192k", name)
    return name


@row("cpu")
def listening(bench):
    """analysing a five-minute MP3 on one core, beside decoding it"""
    seconds = bench.count(300, 60)
    song = make_song(bench, seconds)
    preset = bench.preset(audio=song, duration=1)
    printed, ours = min((bench.run(MOTES, "listen", preset) for _ in range(3)),
                        key=lambda run: run[1])
    if abs(float(printed.splitlines()[1].split(",")[8]) - 120) > 1:
        raise Failure("the tempo was not found")
    theirs = min(bench.run("ffmpeg", "-threads", "1", "-c:a", "mp3", "-i", song, "-f", "null",
                           "-")[1] for _ in range(3))
    yield Result(f"listening to {seconds} s of MP3, with every value; best of 3",
                 f"{figure(ours)} s", f"ffmpeg's decoding alone {figure(theirs)} s",
                 "2 s", ours <= 2)
