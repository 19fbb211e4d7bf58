#include "gles/draw/depth_grid.h"

static uint column_count(const struct depth_grid *grid)
{
    return grid->columns[0] * grid->columns[1];
}

size_t depth_grid_bytes(const struct depth_grid *grid)
{
    return sizeof(uint) * column_count(grid) * (grid->slices + SPARE_SLICES);
}

void depth_grid_allocate(struct depth_grid *grid)
{
    glGenTextures(1, &grid->texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, grid->texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_R32UI, (int)grid->columns[0], (int)grid->columns[1],
                   (int)grid->slices);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void depth_grid_bind(const struct depth_grid *grid, int unit)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, grid->texture);
}

void depth_grid_describe(const struct depth_grid *grid, grid_block *block)
{
    block->size[0] = (float)grid->columns[0];
    block->size[1] = (float)grid->columns[1];
    block->size[2] = (float)grid->slices;
}

bool depth_grid_next_piece(const struct depth_grid *grid, struct grid_sums sums,
                           struct piece *piece)
{
    size_t most = sums.size / (sizeof(uint) * (grid->slices + SPARE_SLICES));
    piece->first += piece->count;
    uint left = column_count(grid) - piece->first;
    piece->count = left < most ? left : (uint)most;
    return left > 0;
}

void piece_send(struct piece piece, struct grid_sums sums)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_SUMS, sums.buffer);
    glUniform2ui(UNIFORM_PIECE, piece.first, piece.count);
}

static void bind_image(const struct depth_grid *grid)
{
    glBindImageTexture(0, grid->texture, 0, GL_TRUE, 0, GL_READ_WRITE, GL_R32UI);
}

static void image_barrier(void)
{
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
}

bool depth_grid_accumulate(struct depth_grid *grid, struct device *device, struct grid_sums sums,
                           struct piece piece, struct error *error)
{
    if (!program_use(device, "accumulate.comp", &(struct features){.grid = grid->kind}, error))
        return false;
    bind_image(grid);
    piece_send(piece, sums);
    glUniform1ui(UNIFORM_STAGE, !grid->is_written);
    dispatch_threads(piece.count);
    image_barrier();
    grid->is_written |= piece.first + piece.count == column_count(grid);
    return true;
}

bool depth_grid_surround(const struct depth_grid *depths, const struct depth_grid *open,
                         struct device *device, struct error *error)
{
    if (!program_use(device, "surround.comp", NULL, error))
        return false;
    depth_grid_bind(depths, TEXTURE_SURROUND);
    bind_image(open);
    for (uint axis = 0; axis < 3; axis++) {
        glUniform1ui(UNIFORM_STAGE, axis);
        dispatch_pixels((int)open->slices, (int)open->slices);
        image_barrier();
    }
    return true;
}
