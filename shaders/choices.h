// The enums that C shares with GLSL.
#pragma once

#define CHOICE(name, ...) enum name { __VA_ARGS__ };
#include "shaders/choices.def"
#undef CHOICE
