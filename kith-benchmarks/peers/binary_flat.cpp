// Times faiss's IndexBinaryFlat. Usage: binary_flat FILE BITS QUERIES K, where the last rows of the file are the queries.
// conda-forge's faiss is built without AVX, so link this against one that is compiled for the machine, as
// $KNN_DATA/.peers/binary_flat.
#include <faiss/IndexBinaryFlat.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

int main(int, char** arguments) {
    std::ifstream file(arguments[1], std::ios::binary);
    std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    long bits = std::stol(arguments[2]), queries = std::stol(arguments[3]), k = std::stol(arguments[4]);
    long rows = bytes.size() / (bits / 8) - queries;
    faiss::IndexBinaryFlat index(bits);
    index.add(rows, bytes.data());
    std::vector<int32_t> distances(queries * k);
    std::vector<faiss::idx_t> ids(queries * k);

    // The best of faiss's two ways to select: a heap, and counting.
    auto rate = [&](long count, long step) {
        double least = 1e9;
        for (bool heap : {true, false, true, false}) {
            index.use_heap = heap;
            auto start = std::chrono::steady_clock::now();
            for (long at = 0; at < count; at += step) {
                index.search(step, &bytes[(rows + at) * bits / 8], k, &distances[at * k], &ids[at * k]);
            }
            least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
        return count / least;
    };
    std::printf("batch rate=%f\nsingle rate=%f\n", rate(queries, queries), rate(queries / 10, 1));
    double sum = 0;
    for (long query = 0; query < queries; query++) {
        sum += distances[query * k + k - 1];
    }
    std::printf("sum=%f\n", sum);
}
