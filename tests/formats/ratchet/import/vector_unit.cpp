#include "tests/formats/ratchet/import/vector_unit.h"

#include <stdexcept>

namespace vector_unit {
namespace {

using Quadword = std::array<int, 4>;

void demand(bool holds, const char* rule) {
    if (!holds) {
        throw std::runtime_error(rule);
    }
}

struct Blob {
    std::span<const std::uint8_t> bytes;

    int u8(int at) const {
        demand(at >= 0 && at < std::ssize(bytes), "a read lies inside the class");
        return bytes[at];
    }
    int s16(int at) const { return static_cast<std::int16_t>(u8(at) | u8(at + 1) << 8); }
    int s32(int at) const { return (s16(at) & 0xFFFF) | s16(at + 2) * 0x10000; }
};

class Run {
public:
    Run(Blob blob, int header, int data, DrawnLod& result)
        : blob_(blob), header_(header), data_(data), result_(result) {
        upload();
        placeSetupsAndTags();
        writeVertices();
        kick();
    }

private:
    static constexpr int vertexAddress = 0x32;
    static constexpr int instanceAddress = 0xC6;
    static constexpr int copyA = 0xCC;
    static constexpr int copyB = 0xF8;
    static constexpr int bufferSize = (0x346 - 0x11E) / 3;

    /// A quadword of the GS packet.
    struct Slot {
        enum class Holds { Nothing, Setup, Tag, Vertex, Rest } holds = Holds::Nothing;
        int value = 0;
        DrawnVertex vertex;
    };

    int field(int offset) const { return blob_.u8(header_ + offset); }

    void unpack(int from, int width, int count, int address, int limit) {
        demand(address + count <= limit, "an upload stays inside its part of the memory");
        for (int i = 0; i < 4 * count; ++i) {
            memory_[address + i / 4][i % 4] = width == 1 ? blob_.u8(from + i) : blob_.s16(from + 2 * i);
        }
    }

    void upload() {
        demand(data_ % 16 == 0, "DMA reads whole quadwords");
        demand(field(4) >= 1 && field(4) <= 4 && field(5) == 5 * field(4), "one to four setups");
        control_ = 1 + field(5);
        demand(field(6) == 3 + field(14) && 4 * field(6) <= 16 * field(7),
               "the control size holds the strips");
        unpack(data_ + 0x20, 1, field(6), control_, vertexAddress);
        dinky_ = memory_[control_ + 2][2];
        fat_ = memory_[control_ + 2][3];
        demand(memory_[control_ + 2][0] == 2 * dinky_ + 4 && memory_[control_ + 2][1] == 3 * fat_ + 6,
               "the loop sizes follow from the counts");
        demand(field(9) == (2 * dinky_ + 3 * fat_ + 1) / 2, "the vertex region holds the vertices");
        unpack(data_ + 16 * field(8), 2, 2 * field(9), vertexAddress, instanceAddress);
        demand(field(11) == (dinky_ + 3) / 4 + fat_, "there is a colour index for each vertex");
        const int colors = data_ + 16 * field(10);
        unpack(colors, 1, field(11), copyA, copyB - 6);
        unpack(colors + (field(11) + 3) / 4 * 16, 1, field(11), copyB, 0x11E);
    }

    void put(int slot, int size, const Slot& content) {
        demand(slot >= 0 && slot + size <= bufferSize, "a write stays inside the output buffer");
        const bool again = content.holds == Slot::Holds::Vertex && out_[slot].holds == Slot::Holds::Vertex;
        if (again) {
            demand(out_[slot].vertex.position == content.vertex.position &&
                       out_[slot].vertex.uv == content.vertex.uv,
                   "a slot that is written twice gets the same vertex");
        }
        for (int i = 0; i < size; ++i) {
            demand(again || out_[slot + i].holds == Slot::Holds::Nothing, "no write lands on something else");
            out_[slot + i] = i == 0 ? content : Slot{Slot::Holds::Rest};
        }
    }

    void placeSetupsAndTags() {
        for (int setup = 0; setup < field(4); ++setup) {
            const int offset = blob_.s32(data_ + 0x10 + 4 * setup);
            demand(offset % 0x50 == 0 && offset / 0x50 < blob_.u8(0x23), "a setup is one of the class's");
            put(setup == 0 ? 0 : blob_.s32(data_ + 4 * (setup - 1)), 6, {Slot::Holds::Setup, offset / 0x50});
        }
        demand(memory_[control_][3] == field(14), "both headers count the same strips");
        for (int strip = 0; strip < field(14); ++strip) {
            const Quadword& record = memory_[control_ + 3 + strip];
            demand(record[0] >= 3 && record[3] == 0, "a strip has a triangle, and no winding flag");
            put(record[2], 1, {Slot::Holds::Tag, record[0]});
        }
    }

    int lightSlot(int element, int lane) const {
        const int slot = memory_[copyA + element][lane];
        demand(slot < 64 && memory_[copyB + element][lane] == slot + 0x40, "copy B is copy A plus 0x40");
        return slot;
    }

    /// Returns the first slot.
    int writeNext(bool fat, bool twice) {
        demand(fat ? next_ >= dinky_ && next_ < dinky_ + fat_ : next_ < dinky_,
               "a loop ends before its vertices do");
        const int fatNumber = next_ - dinky_;
        const Quadword* stored = &memory_[vertexAddress + (fat ? 2 * dinky_ + 3 * fatNumber : 2 * next_)];
        const Quadword& position = stored[fat ? 1 : 0];
        const Quadword& texture = stored[fat ? 2 : 1];
        demand(texture[2] == 4096, "q is 1");
        DrawnVertex vertex{{position[0], position[1], position[2]}, {}, {texture[0], texture[1]}, {}, fat};
        for (int i = 0; i < 3; ++i) {
            vertex.delta[i] = fat ? stored[0][i] : 0;
            vertex.lightSlots[i] =
                fat ? lightSlot((dinky_ + 3) / 4 + fatNumber, i) : lightSlot(next_ / 4, next_ % 4);
        }
        put(stored[0][3], 3, {Slot::Holds::Vertex, 0, vertex});
        if (twice) {
            put(texture[3], 3, {Slot::Holds::Vertex, 0, vertex});
            result_.doubleWrites += texture[3] != stored[0][3] ? 1 : 0;
        }
        ++next_;
        return stored[0][3];
    }

    void runPhase(int phase, int inPipeline) {
        while (writeNext(phase >= 2, phase % 2 == 1) != memory_[control_ + 1][phase]) {
        }
        for (int i = 0; i < inPipeline; ++i) {
            writeNext(phase >= 2, phase % 2 == 1);
        }
    }

    void writeVertices() {
        runPhase(0, 3);
        if (memory_[control_][0] == 0) {
            runPhase(1, 2);
        }
        if (memory_[control_][1] == 0) {
            runPhase(2, 0);
            runPhase(3, 0);
        }
        demand(next_ == dinky_ + fat_, "the loops take every vertex");
    }

    void kick() {
        int material = 0;
        int vertices = 0;
        int stepped = 0;
        const int steps = data_ + 16 * field(12);
        for (int slot = 0, strips = 0; strips < field(14);) {
            demand(slot < bufferSize, "the GS meets the last tag");
            if (out_[slot].holds == Slot::Holds::Setup) {
                material = out_[slot].value;
                slot += 6;
                continue;
            }
            demand(out_[slot].holds == Slot::Holds::Tag, "the GS finds a tag where it looks for one");
            const int count = out_[slot].value;
            const auto vertex = [&](int number) {
                const int at = slot + 1 + 3 * number;
                demand(at < bufferSize && out_[at].holds == Slot::Holds::Vertex, "every vertex is written");
                return out_[at].vertex;
            };
            for (int i = 2; i < count; ++i) {
                result_.triangles.push_back(
                    {material,
                     {vertex(i % 2 == 0 ? i - 2 : i), vertex(i - 1), vertex(i % 2 == 0 ? i : i - 2)}});
            }
            for (int i = 0; i < count; ++i) {
                const int stored = blob_.u8(steps + vertices + i);
                const int step = stored < 128 ? stored : stored - 256;
                stepped += std::abs(step);
                demand(stepped == slot + 1 + 3 * i && (step < 0) == (i == 0 && strips > 0),
                       "the steps lead from vertex to vertex, and are negative where a strip starts");
            }
            slot += 1 + 3 * count;
            vertices += count;
            ++strips;
        }
        demand(blob_.u8(steps + vertices) == 0xF6, "the steps end in -10");
        demand(memory_[control_][2] == (field(4) == 1 ? 6 : 0), "unpack byte 2 tells of a single setup");
        demand(vertices == field(15) && vertices + 1 <= 16 * field(13),
               "the header counts the strip vertices");
    }

    Blob blob_;
    int header_;
    int data_;
    DrawnLod& result_;
    std::vector<Quadword> memory_ = std::vector<Quadword>(1024);
    std::vector<Slot> out_ = std::vector<Slot>(bufferSize);
    int control_ = 0;
    int dinky_ = 0;
    int fat_ = 0;
    int next_ = 0;
};

} // namespace

DrawnLod draw(std::span<const std::uint8_t> classBlob, int lod) {
    const Blob blob{classBlob};
    DrawnLod result{.packets = blob.u8(0x20 + lod)};
    const int table = blob.s32(4 * lod);
    for (int packet = 0; packet < result.packets; ++packet) {
        const int header = table + 16 * packet;
        const Run run(blob, header, table + blob.s32(header), result);
    }
    demand(std::ssize(result.triangles) == blob.s32(0x54 + 16 * lod), "the class counts its triangles");
    return result;
}

} // namespace vector_unit
