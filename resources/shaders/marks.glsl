// The bits that render/marks.h sets. pipeline.cpp puts this before every shader.

const int selected = 1;
const int skippedByGame = 2;
const int hasNoPalette = 4;
const int occluded = 8;
const int isAid = 16;
const int tinted = 32;
const int highlighted = 64;
const int greysWithScene = 128;
const int greyed = 256;

bool has(int bits, int mark) {
    return (bits & mark) != 0;
}
