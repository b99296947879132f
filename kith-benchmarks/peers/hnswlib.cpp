// hnswlib behind a C interface, with M = 16 and ef_construction = 200. Hnswlib.java calls it.
#include <hnswlib/hnswlib.h>

#include <cstdint>
#include <memory>

struct Graph {
    size_t dimensions;
    hnswlib::L2Space space;
    std::unique_ptr<hnswlib::HierarchicalNSW<float>> index;

    explicit Graph(int dimensions) : dimensions(dimensions), space(dimensions) {}
};

// Every function returns the graph, so that one form of call serves them all.
extern "C" {

Graph* graph_create(int dimensions, int capacity) {
    auto graph = new Graph(dimensions);
    graph->index = std::make_unique<hnswlib::HierarchicalNSW<float>>(&graph->space, capacity, 16, 200);
    return graph;
}

Graph* graph_open(const char* file, int dimensions, int capacity) {
    auto graph = new Graph(dimensions);
    graph->index = std::make_unique<hnswlib::HierarchicalNSW<float>>(&graph->space, file, false, capacity);
    return graph;
}

Graph* graph_save(Graph* graph, const char* file) {
    graph->index->saveIndex(file);
    return graph;
}

// The rows are numbered after those that the graph already has.
Graph* graph_add(Graph* graph, const float* rows, int count, int threads) {
    size_t first = graph->index->cur_element_count;
    graph->index->addPoint(rows, first);  // The entry point must exist before the threads race.
#pragma omp parallel for schedule(dynamic, 16) num_threads(threads)
    for (int i = 1; i < count; i++) {
        graph->index->addPoint(rows + i * graph->dimensions, first + i);
    }
    return graph;
}

Graph* graph_search(Graph* graph, const float* queries, int count, int k, int ef, int32_t* ids) {
    graph->index->setEf(ef);
    for (int i = 0; i < count; i++) {
        auto found = graph->index->searchKnn(queries + i * graph->dimensions, k);
        for (; !found.empty(); found.pop()) {
            ids[i * k + found.size() - 1] = found.top().second;
        }
    }
    return graph;
}
}
