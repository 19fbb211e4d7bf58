// Converts a band's finished pixels to limited-range BT.709 4:2:0, eight by two for each thread.
#include "film.glsl"

layout(local_size_x = 32, local_size_y = 4) in;
layout(location = UNIFORM_BAND) uniform uvec4 band; // width, first row, rows

layout(std430, binding = STORAGE_PIXELS) buffer pixel_storage
{
    uint pixels[];
};

ivec3 matted(ivec2 position)
{
    uvec2 inside = uvec2(clamp(position, ivec2(0), ivec2(band.xz) - 1));
    uint word = fetch_word(pixel_window, pixels, inside.y * band.x + inside.x);
    uvec4 color = (uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 255u;
    uvec3 sum = color.rgb * color.a + film.matte.rgb * (255u - color.a) + 128u;
    return ivec3((sum + (sum >> 8)) >> 8);
}

int weighed(ivec3 color, ivec3 weights)
{
    return color.r * weights.r + color.g * weights.g + color.b * weights.b;
}

void main()
{
    ivec2 corner = ivec2(gl_GlobalInvocationID.xy) * ivec2(8, 2);
    if (corner.x >= int(4u * film.yuv_stride) || corner.y >= int(band.z))
        return;
    uvec4 luma = uvec4(0u); // top left, top right, bottom left, bottom right
    uvec2 chroma = uvec2(0u);
    ivec3 before = matted(corner - ivec2(1, 0)) + matted(corner + ivec2(-1, 1));
    for (int pair = 0; pair < 4; pair++) {
        // Chroma lies on the even column, so its neighbours on each side count half.
        ivec3 sum = before;
        before = ivec3(0);
        for (int i = 0; i < 4; i++) {
            ivec2 at = ivec2(2 * pair + (i & 1), i >> 1);
            ivec3 color = matted(corner + at);
            int level = (weighed(color, ivec3(11966, 40254, 4064)) + 1081344) >> 16;
            luma[2 * at.y + (at.x >> 2)] |= uint(level) << (8 * (at.x & 3));
            sum += color * (2 - (i & 1));
            before += color * (i & 1);
        }
        ivec2 levels = ivec2(weighed(sum, ivec3(-6596, -22188, 28784)),
                             weighed(sum, ivec3(28784, -26145, -2639)));
        chroma |= uvec2((levels + 67371008) >> 19) << (8 * pair);
    }

    uvec2 block = gl_GlobalInvocationID.xy;
    uint word = film.yuv_at + 2u * (block.y * film.yuv_stride + block.x);
    pixels[word] = luma.x;
    pixels[word + 1u] = luma.y;
    pixels[word + film.yuv_stride] = luma.z;
    pixels[word + film.yuv_stride + 1u] = luma.w;
    word = film.yuv_at + 4u * film.chroma_words + block.y * (film.yuv_stride >> 1) + block.x;
    pixels[word] = chroma.x;
    pixels[word + film.chroma_words] = chroma.y;
}
