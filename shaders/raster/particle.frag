in vec2 point;
flat in vec4 color;
layout(location = 0) out vec4 paint;

void main()
{
    if (SHAPE == SHAPE_DISC && dot(point, point) > 1.0)
        discard;
    paint = BLEND == BLEND_ADD ? vec4(color.rgb * color.a, 0.0) : vec4(color.rgb, 1.0);
}
