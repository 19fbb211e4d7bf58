// Optical depth along rays from a light or from the camera, found without sorting: particles add
// their areas to cells, and a running sum follows each column. See shaders/light/.
#pragma once

#include "gles/device/program.h"
#include "shaders/light/light_layout.h"

struct depth_grid {
    enum grid_kind kind;
    uint columns[2], slices;
    GLuint texture; // 0 where the grid isn't used
    bool is_written;
};

// Where a piece of any grid is summed. It is all zero between pieces.
struct grid_sums {
    GLuint buffer;
    size_t size;
};

// Of a grid's texture, and of its sums if they are to be one piece.
size_t depth_grid_bytes(const struct depth_grid *grid);
void depth_grid_allocate(struct depth_grid *grid);
void depth_grid_bind(const struct depth_grid *grid, int unit);
void depth_grid_describe(const struct depth_grid *grid, grid_block *block);

// A run of columns.
struct piece {
    uint first, count;
};

// Steps a zeroed piece through the grid.
bool depth_grid_next_piece(const struct depth_grid *grid, struct grid_sums sums,
                           struct piece *piece);

// For the current program.
void piece_send(struct piece piece, struct grid_sums sums);

// Once every particle has been added to the piece. The light's uniforms must describe the grid.
bool depth_grid_accumulate(struct depth_grid *grid, struct device *device, struct grid_sums sums,
                           struct piece piece, struct error *error);

// From each cell's own depth to how open it is all round. Both are cubes of one size.
bool depth_grid_surround(const struct depth_grid *depths, const struct depth_grid *open,
                         struct device *device, struct error *error);
