// FFmpeg's reading and writing, on a file that is already open and may have no name.
#pragma once

#include <libavformat/avio.h>
#include <stdbool.h>

// Borrows the descriptor, and keeps a position of its own, from 0.
AVIOContext *file_io_create(int descriptor, bool writing);
void file_io_destroy(AVIOContext *io);
