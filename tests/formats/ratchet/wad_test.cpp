#include "formats/ratchet/codec/stream_rules.h"
#include "formats/ratchet/codec/wad.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/formats/ratchet/game_decompressor.h"
#include "tests/formats/ratchet/synthetic/dice.h"

namespace trestle::ratchet {
namespace {

Bytes streamOf(const Bytes& packets) {
    Bytes stream{'W', 'A', 'D'};
    append<std::uint32_t>(stream, wadHeaderSize + packets.size());
    stream.resize(wadHeaderSize);
    append(stream, packets);
    return stream;
}

Bytes unpacked(ByteView stream, std::size_t limit = 1 << 24) {
    return decompressWad({stream, "stream"}, limit);
}

/// Fresh bytes and repeats, of lengths and distances on both sides of every limit of a packet.
Bytes mixedData(Dice& dice, std::size_t size) {
    constexpr std::array lengths{1, 2, 3, 4, 8, 9, 10, 18, 19, 33, 34, 264, 265, 273, 274, 277, 288, 289};
    constexpr std::array distances{1,     2,     3,      5,      6,      7,      8,      15,    16,
                                   0x800, 0x801, 0x4000, 0x4001, 0x7FFF, 0x8000, 0xBFFF, 0xC000};
    Bytes data;
    while (data.size() < size) {
        const std::size_t distance = distances[dice.below(distances.size())];
        const bool repeats = distance <= data.size() && dice.below(2) == 0;
        for (int left = lengths[dice.below(lengths.size())]; left > 0; --left) {
            data.push_back(repeats ? data[data.size() - distance] : dice.below(256));
        }
    }
    data.resize(size);
    return data;
}

/// How many blocks two streams share from their start.
std::size_t sharedBlocks(const Bytes& first, const Bytes& second) {
    const auto start = first.begin() + wadHeaderSize;
    return (std::mismatch(start, first.end(), second.begin() + wadHeaderSize, second.end()).first - start) /
           wadBlockSize;
}

bool survives(const Bytes& data, const Bytes& oldStream = {}) {
    const Bytes stream = compressWad(data, oldStream);
    return decompressAsTheGame(stream).output == data && unpacked(stream, data.size()) == data;
}

} // namespace

class WadTest : public QObject {
    Q_OBJECT

private slots:
    void aLongStreamKeepsItsBlocksBehindAChange() {
        Bytes oldData;
        for (std::uint32_t number = 0; number < 400'000; ++number) {
            append<std::uint32_t>(oldData, number * number % 5003 + number / 999);
        }
        const Bytes oldStream = compressWad(oldData);
        const Bytes data = spliced(oldData, {100'000, 0}, asBytes("new bytes"), 256);
        const Bytes stream = recompressWad(data, oldStream, oldData);
        requireStreamRules({stream, "stream"});
        QVERIFY(decompressWad({stream, "stream"}, data.size()) == data);
        const ByteView block = ByteView(oldStream).subspan(
            wadHeaderSize + oldStream.size() / 2 / wadBlockSize * wadBlockSize, wadBlockSize);
        QVERIFY(asText(stream).find(asText(block)) != std::string_view::npos);
    }

    void aStreamThatIsWrittenAgainKeepsItsMatches() {
        const Bytes oldStream = test::contentOf(sample("wad_every_packet.lz"));
        const Bytes oldData = test::contentOf(sample("wad_every_packet.raw"));
        for (const Range& replaced :
             {Range{1000, 0}, {1000, 8}, {30000, 5000}, {std::ssize(oldData) - 16, 16}}) {
            const Bytes data = spliced(oldData, replaced, asBytes("new bytes"), 16);
            const Bytes stream = recompressWad(data, oldStream, oldData);
            requireStreamRules({stream, "stream"});
            QVERIFY(decompressWad({stream, "stream"}, data.size()) == data);
            QVERIFY(stream != compressWad(data, oldStream) || replaced.start > 30000);
        }
    }

    void knownBytes() {
        QCOMPARE(asText(unpacked(streamOf({0x01, 'a', 'b', 'c', 'd', 0xED, 0x00, '!'}))), "abcdabcdabcd!");
        QCOMPARE(asText(unpacked(streamOf({0x13, 'a', 'b', 0x44, 0x00}))), "ababa");
    }

    void samples() {
        for (const std::string name : {"wad_every_packet", "wad_stored", "wad_three_bytes", "wad_empty"}) {
            const Bytes stream = test::contentOf(sample(name + ".lz"));
            const Bytes raw = test::contentOf(sample(name + ".raw"));
            const QJsonValue expected = expectedOf((name + ".lz").c_str());
            QVERIFY(unpacked(stream) == raw);
            QCOMPARE(test::sha256(raw), expected["sha256"].toString());
            QJsonObject counts;
            for (const auto& [sort, count] : decompressAsTheGame(stream).packets) {
                counts[sort.c_str()] = count;
            }
            QCOMPARE(counts, expected["packets"].toObject());
            QVERIFY(survives(raw));
        }
    }

    void theModelRefusesWhatTheGameWould() {
        const auto refusal = [](const Bytes& packets) {
            return test::errorOf([&] { decompressAsTheGame(streamOf(packets)); });
        };
        VERIFY_CONTAINS(refusal({1, 1, 2, 3, 4, 1, 1, 2, 3, 4}), "follows literals");
        VERIFY_CONTAINS(refusal({0x11, 1, 0, 9, 1, 1, 2, 3, 4}), "follows literals");
        Bytes unmarked{0x11, 1, 0, 9};
        while (unmarked.size() < wadBlockSize) {
            unmarked.insert(unmarked.end(), {0x40, 0});
        }
        VERIFY_CONTAINS(refusal(unmarked), "off the end");
    }

    void everySortOfPacketIsWritten() {
        Dice dice(1);
        const Bytes data = mixedData(dice, 1'200'000);
        const Bytes stream = compressWad(data);
        const GameDecompression result = decompressAsTheGame(stream);
        QVERIFY(result.output == data && unpacked(stream) == data);
        QCOMPARE(result.packets.size(), 11U);
        QVERIFY(stream == compressWad(data, {}, Threads::One));
    }

    void everyEndingOfABlock() {
        Dice dice(2);
        Bytes noise;
        while (noise.size() < wadBlockSize + 20) {
            noise.push_back(dice.below(256));
            if (noise.size() < 300 || noise.size() > wadBlockSize - 300) {
                QVERIFY2(survives(noise), qPrintable(QString::number(noise.size())));
            }
        }
        for (int run = 0; run < 60; ++run) {
            QVERIFY(survives(mixedData(dice, dice.below(70000))));
        }
        QVERIFY(survives(Bytes(1'100'000)));
    }

    void aCoreShrinks() {
        const Bytes core = dissectedSample().core;
        QVERIFY(survives(core));
        QVERIFY(compressWad(core).size() < core.size() * 2 / 3);
    }

    void blocksBeforeAChangeAreKept() {
        // Another program's streams, whose blocks ours would not be by chance.
        for (const std::string name : {"wad_every_packet", "wad_stored"}) {
            const Bytes old = test::contentOf(sample(name + ".lz"));
            const Bytes raw = test::contentOf(sample(name + ".raw"));
            const std::size_t blocks = (old.size() - wadHeaderSize) / wadBlockSize;
            QCOMPARE(sharedBlocks(compressWad(raw, old), old), 0U);
            for (std::size_t block = 1; block <= blocks; ++block) {
                const std::size_t boundary =
                    unpacked(streamOf({old.begin() + wadHeaderSize,
                                       old.begin() + wadHeaderSize + block * wadBlockSize}))
                        .size();
                for (const std::size_t place : {boundary - 1, boundary}) {
                    Bytes changed = raw;
                    ++changed.at(place);
                    QCOMPARE(sharedBlocks(compressWad(changed, old), old),
                             place < boundary ? block - 1 : block);
                    QVERIFY(survives(changed, old));
                    QVERIFY(survives({raw.begin(), raw.begin() + place}, old));
                }
            }
            Bytes longer = raw;
            longer.push_back(7);
            QCOMPARE(sharedBlocks(compressWad(longer, old), old), blocks);
            QVERIFY(survives(longer, old));
        }
    }

    void keptBlocksDoNotDependOnThreads() {
        Dice dice(5);
        Bytes data = mixedData(dice, 1'200'000);
        const Bytes old = compressWad(data);
        ++data[100'000];
        QVERIFY(sharedBlocks(compressWad(data, old), old) > 0 && survives(data, old));
        QVERIFY(compressWad(data, old) == compressWad(data, old, Threads::One));
    }

    void aBlockThatBreaksTheRulesIsNotKept() {
        Bytes literalsTwice{1, 1, 2, 3, 4, 1, 1, 2, 3, 4, 0x12, 0, 0};
        Bytes openingLiterals{0x12, 0x40, 0x40, 0, 0x12, 0, 0};
        Bytes unmarked{0x11, 1, 0, 9};
        while (unmarked.size() < wadBlockSize) {
            unmarked.insert(unmarked.end(), {0x40, 0});
        }
        for (Bytes packets : {literalsTwice, openingLiterals, unmarked}) {
            packets.resize(wadBlockSize);
            packets.insert(packets.end(), {1, 5, 6, 7, 8});
            Bytes data = unpacked(streamOf(packets));
            data.push_back(0);
            QVERIFY(survives(data, streamOf(packets)));
        }
    }

    void aDamagedOldStreamDoesNoHarm() {
        Dice dice(6);
        const Bytes data = mixedData(dice, 60000);
        const Bytes old = compressWad(data);
        for (int run = 0; run < 100; ++run) {
            Bytes damaged(old.begin(),
                          run % 4 == 0 ? old.begin() + 8 + dice.below(old.size() - 8) : old.end());
            damaged[3 + dice.below(run % 5 == 0 ? 4 : damaged.size() - 3)] ^= 1 + dice.below(255);
            QVERIFY(survives(data, damaged));
        }
    }

    void everyTruncation() {
        Dice dice(3);
        const Bytes data = mixedData(dice, 3000);
        const Bytes stream = compressWad(data);
        for (std::size_t size = 0; size < stream.size(); ++size) {
            Bytes cut(stream.begin(), stream.begin() + size);
            VERIFY_CONTAINS(test::errorOf([&] { unpacked(cut); }), "the data ends");
            if (size >= wadHeaderSize) {
                store<std::uint32_t>(cut, 3, size);
                Bytes start;
                const QString error = test::errorOf([&] { start = unpacked(cut); });
                QVERIFY(error.isEmpty() || error.contains("middle of a packet"));
                QVERIFY(start.size() < data.size() && std::equal(start.begin(), start.end(), data.begin()));
            }
        }
    }

    void badStreams() {
        VERIFY_CONTAINS(test::errorOf([] { unpacked(Bytes(32)); }), "does not start with");
        VERIFY_CONTAINS(test::errorOf([] {
                            unpacked(streamOf({0x11, 1, 0, 9, 0x44, 0}));
                        }),
                        "before the start");
        Bytes tooSmall = streamOf({});
        tooSmall[3] = 15;
        VERIFY_CONTAINS(test::errorOf([&] { unpacked(tooSmall); }), "smaller than its own header");
        for (const std::size_t limit : {0, 1000, 99'999}) {
            VERIFY_CONTAINS(test::errorOf([&] { unpacked(compressWad(Bytes(100'000)), limit); }), "limit");
        }
    }

    void mutatedStreamsReadAsTheGameReadsThem() {
        Dice dice(4);
        const Bytes stream = compressWad(mixedData(dice, 90000));
        int accepted = 0;
        for (int run = 0; run < 300; ++run) {
            Bytes mutated = stream;
            mutated[wadHeaderSize + dice.below(stream.size() - wadHeaderSize)] ^= 1 + dice.below(255);
            Bytes ours;
            Bytes games;
            test::errorOf([&] { ours = unpacked(mutated); });
            if (test::errorOf([&] { games = decompressAsTheGame(mutated).output; }).isEmpty()) {
                QVERIFY(ours == games);
                ++accepted;
            }
        }
        QVERIFY(accepted > 100 && accepted < 300);
    }
};

TRESTLE_SUITE(WadTest)

} // namespace trestle::ratchet

#include "wad_test.moc"
