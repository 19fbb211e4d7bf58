// The keys at the top of a preset.
#include "cli/preset/keys.h"

#define CAMERA(field) FIELD(struct camera, field)
static const struct key camera_keys[] = {
    {"position", VECTORS(TIMED), CAMERA(position), PRESENT(struct camera, has_position),
     .initial = "[0, 0, 1]", .absent = "on +z from the target, where the frame is 1 high",
     ANY_LENGTH, .help = "Where the camera stands"},
    {"target", VECTORS(TIMED), CAMERA(target), .initial = "[0, 0, 0]", ANY_LENGTH,
     .help = "The point at the frame's centre"},
    {"fov", NUMBERS(TIMED), CAMERA(fov), .initial = "30", WITHIN(1, 170),
     .help = "The vertical field of view, in degrees"},
    {"orbit", NUMBERS(TIMED), CAMERA(orbit), .initial = "0", ANY_ANGLE,
     .help = "Degrees around the target"},
    {"tilt", NUMBERS(TIMED), CAMERA(tilt), .initial = "0", ANY_ANGLE,
     .help = "Degrees over the target"},
    {"roll", NUMBERS(TIMED), CAMERA(roll), .initial = "0", ANY_ANGLE,
     .help = "Degrees about the line of sight"},
    {"least_width", KEY_NUMBER, CAMERA(least_width), .initial = "0", WITHIN(0, 100),
     .help = "A frame that is fewer times as wide as it is high zooms out, to show as much across"},
    {"aperture", NUMBERS(TIMED), CAMERA(aperture), .initial = "0", WITHIN(0, 100),
     .help = "The lens's diameter, for depth of field; 0 keeps everything sharp"},
    {"focus", NUMBERS(TIMED), CAMERA(focus), PRESENT(struct camera, has_focus), .initial = "1",
     .absent = "the target's", WITHIN(0.001, 1e6), .needs = "aperture",
     .help = "The distance that is sharp"},
    {0},
};
static const struct section camera_section = {"Camera", "the camera", .keys = camera_keys};

#define BACKGROUND(field) FIELD(struct background, field)
static const struct key background_keys[] = {
    {"color", COLORS(TIMED), BACKGROUND(color), .initial = "black",
     .help = "Lies under the gradient or image. With alpha below 1, frames have alpha too"},
    {"gradient", COLORS(CURVE), BACKGROUND(gradient), PRESENT(struct background, has_gradient),
     .initial = "transparent", .absent = "none", .needs = "!image",
     .help = "Colours from one side of the frame to the other"},
    {"radial", KEY_FLAG, BACKGROUND(radial), .initial = "false", .needs = "gradient",
     .help = "Runs the gradient from the centre to the corners"},
    {"angle", KEY_NUMBER, BACKGROUND(angle), .initial = "-90", ANY_ANGLE,
     .needs = "gradient radial=false",
     .help = "The gradient's direction: 0 runs to the right, 90 upward and -90 downward"},
    {"image", KEY_PICTURE, BACKGROUND(picture), .help = "A picture behind the layers"},
    {"fit", KEY_CHOICE, BACKGROUND(fit), .initial = "cover", FITS, .needs = "image",
     .help = "How the image meets a frame of another shape"},
    {"light", KEY_CHOICE, BACKGROUND(light), .initial = "over", .initial_2 = "add",
     CHOICES("over", "add"),
     .help =
         "Added light is laid `over` it as an editor would, or can `add` to it if it is opaque"},
    {0},
};
static const struct section background_section = {"Background", "the background",
                                                  .keys = background_keys, .shorthand = "color"};

static const struct key bloom_keys[] = {
    {"strength", NUMBERS(TIMED), FIELD(struct bloom, strength), .initial = "0", .required = true,
     WITHIN(0, 100), .help = "How much light spreads into a glow"},
    {"radius", KEY_NUMBER, FIELD(struct bloom, radius), .initial = "0.25", WITHIN(0.001, 4),
     .help = "The reach of the widest glow"},
    {"threshold", KEY_NUMBER, FIELD(struct bloom, threshold), .initial = "1", WITHIN(0, 1e4),
     .help = "The linear level above which pictures and surfaces glow; added light always does"},
    {0},
};
static const struct section bloom_section = {"Bloom", "the bloom", .keys = bloom_keys,
                                             .shorthand = "strength"};

#define AUDIO(field) FIELD(struct soundtrack, field)
static const struct key audio_keys[] = {
    {"file", KEY_PATH, AUDIO(path), .required = true,
     .help = "A sound file, or a video with sound. It is trimmed or padded to the clip"},
    {"start", KEY_NUMBER, AUDIO(start), .initial = "0", ANY_SPAN,
     .help = "How many seconds into the track the clip begins"},
    {"fade_in", KEY_NUMBER, AUDIO(fade_in), .initial = "0", ANY_SPAN,
     .help = "Seconds over which the sound rises at the clip's start"},
    {"fade_out", KEY_NUMBER, AUDIO(fade_out), .initial = "0", ANY_SPAN,
     .help = "Seconds over which it dies away at the clip's end"},
    {"bpm", KEY_NUMBER, AUDIO(bpm), .absent = "found by listening", WITHIN(10, 1000),
     .help = "The tempo, which makes the beats exactly even"},
    {"first_beat", KEY_NUMBER, AUDIO(first_beat), PRESENT(struct soundtrack, has_first_beat),
     .absent = "found by listening", ANY_SPAN,
     .help = "How many seconds into the track beat 0 falls, which starts the first bar"},
    {0},
};
static const struct section audio_section = {"Audio", "the audio", .keys = audio_keys,
                                             .shorthand = "file"};

#define SCENE(field) FIELD(struct scene, field)
static const struct key scene_keys[] = {
    {"version", KEY_INTEGER, .initial = "1", WITHIN(1, 2),
     .help = "The edition of the defaults. Write 2, which looks better and is stricter"},
    {"resolution", KEY_RESOLUTION, .offset = offsetof(struct scene, width), .size = 2 * sizeof(int),
     .initial = "1920x1080", .help = "The frame's size in pixels"},
    {"fps", KEY_RATE, SCENE(fps), .initial = "30",
     .help = "Frames a second. 23.976, 29.97 and 59.94 mean the exact NTSC rates"},
    {"audio", GROUP(audio), FIELD(struct scene_draft, audio), .help = "The sound track of a video"},
    {"duration", KEY_DURATION,
     .absent = "the longest morph's, or that of a track that the scene listens to, or of numbered "
               "point files, or else 5",
     ANY_SPAN,
     .help = "Seconds; there are ceil(duration * fps) frames. `audio` takes the track's length and "
             "stretches holds to fill it. `video` takes the longest video's"},
    {"stretch", KEY_CHOICE, FIELD(struct scene_draft, stretch), .initial = "last",
     .initial_2 = "all", .added = true, CHOICES("last", "all"),
     .help =
         "What `duration: audio` stretches: the morph that ends `last`, or `all` layers in step"},
    {"loop", KEY_FLAG, SCENE(loop), .initial = "false",
     .help = "Makes the whole scene periodic in its number of frames"},
    {"seed", KEY_INTEGER, FIELD(struct scene_draft, seed), .initial = "0", WITHIN(0, UINT32_MAX),
     .help = "Picks another set of random draws for every layer"},
    {"vars", KEY_VARIABLES, .help = "Default values for `${name}`"},
    {LETS, .help = "Names for formulas and values, which every formula may use"},
    {"layers", KEY_LAYERS, .help = "Drawn in order, later ones on top"},
    {"background", GROUP(background), SCENE(background), .absent = "black",
     .help = "What lies behind the layers; `transparent` gives frames with alpha"},
    {"camera", GROUP(camera), SCENE(camera), .help = "The point of view and the lens"},
    {"lights", LIST_OF(lamp, SCENE_MAX_LIGHTS), SCENE(lights), .added = true,
     .help =
         "They light volumes, models, solid points and any layer with `light: true`, with shadows"},
    {"ambient", COLORS(TIMED), SCENE(ambient), .initial = "black", .added = true, .needs = "lights",
     .help = "Light from all round, which is dimmed inside a cloud"},
    {"volume", GROUP(volume), SCENE(volume), .added = true,
     .help = "How finely shadows and volumes are worked out, and where"},
    {"shutter", KEY_NUMBER, SCENE(shutter), .initial = "0", WITHIN(0, 360),
     .help = "Motion blur, in degrees: 360 is open for the whole frame, 180 is like film"},
    {"samples", KEY_INTEGER, SCENE(samples), .initial = "auto", WITHIN(1, SCENE_MAX_SAMPLES),
     CHOICES("auto"), .help = "More give smoother edges and blur, and take longer"},
    {"solid_blur", KEY_CHOICE, SCENE(solid_blur), .initial = "copies", .initial_2 = "smooth",
     .added = true, CHOICES("copies", "smooth"),
     .help = "A blurred `solid` is one copy for each sample, or `smooth` with a fine grain"},
    {"exposure", NUMBERS(TIMED), SCENE(exposure), .initial = "0", WITHIN(-20, 20),
     .help = "Brightens or darkens the layers, in stops"},
    {"bloom", GROUP(bloom), SCENE(bloom), .help = "A glow around bright things"},
    {"rolloff", KEY_NUMBER, SCENE(rolloff), .initial = "0", ANY_SHARE,
     .help = "The top share of the range in which added light is compressed; 0 clips it"},
    {"highlights", KEY_CHOICE, SCENE(highlights), .initial = "channels", .initial_2 = "hue",
     .added = true, CHOICES("channels", "hue"),
     .help =
         "Red, green and blue clip and glow each by itself, or together, which keeps the `hue`"},
    {"whiten", KEY_NUMBER, SCENE(whiten), .initial = "0.25", WITHIN(0, 100), .added = true,
     .needs = "highlights=hue",
     .help = "How soon bright light pales: 1 over this much too much is half way to white"},
    {"dither", KEY_FLAG, SCENE(dither), .initial = "true",
     .help = "Hides banding in 8-bit frames, and leaves exact values exact"},
    {"$schema", KEY_TEXT,
     .help = "Tells an editor where the JSON Schema is; Motes doesn't open it"},
    {0},
};
const struct section scene_section = {"Scene", "a preset", "The keys at the top of a preset.",
                                      .keys = scene_keys};
