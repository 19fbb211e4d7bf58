// Where a density's specks lie too far apart to join up, they would show as dots. There they go
// into a coarse, smoothed picture instead: the haze. It has the veil's cells and takes its place,
// with a plane of weighted paint, a plane of optical depth, and then both again as smoothed floats.

const float HAZE_UNIT = 4096.0;

// Of a uvec4 among the sums.
uint haze_index(uint plane, uvec2 cell)
{
    return 2u * band.w + (plane * VEIL_CELLS(band.z) + cell.y) * VEIL_CELLS(band.x) + cell.x;
}
