// hnswlib, with M = 16 and ef_construction = 200.

#include <hnswlib/hnswlib.h>

#include <memory>

#include "peer.h"

using Graph = hnswlib::HierarchicalNSW<float>;

struct Peer {
  size_t dimensions;
  std::unique_ptr<hnswlib::SpaceInterface<float>> space;
  std::unique_ptr<Graph> graph;

  Peer(int dimensions, bool is_dot) : dimensions(dimensions) {
    if (is_dot) {
      space = std::make_unique<hnswlib::InnerProductSpace>(dimensions);
    } else {
      space = std::make_unique<hnswlib::L2Space>(dimensions);
    }
  }

  // The rows are numbered after those that the graph already has.
  void add(const float* rows, int count, int threads) {
    size_t first = graph->cur_element_count;
    graph->addPoint(rows, first);  // The entry point must exist before the threads race.
#pragma omp parallel for schedule(dynamic, 16) num_threads(threads)
    for (int i = 1; i < count; i++) {
      graph->addPoint(rows + i * dimensions, first + i);
    }
  }
};

int peer_builds() { return 1; }

int peer_searches() { return 1; }

int peer_build(const char* file, int, const float* rows, int count, int dimensions, int is_dot, int threads) {
  Peer peer(dimensions, is_dot);
  peer.graph = std::make_unique<Graph>(peer.space.get(), count, 16, 200);
  peer.add(rows, count, threads);
  peer.graph->saveIndex(file);
  return 1;
}

// The graph gets room for as many rows as the count says.
Peer* peer_open(const char* file, const float*, int count, int dimensions, int is_dot) {
  auto peer = new Peer(dimensions, is_dot);
  peer->graph = std::make_unique<Graph>(peer->space.get(), file, false, count);
  return peer;
}

int peer_search(Peer* peer, int, const float* queries, int count, int k, int effort, int, int32_t* ids) {
  peer->graph->setEf(effort);
  for (int i = 0; i < count; i++) {
    auto found = peer->graph->searchKnn(queries + i * peer->dimensions, k);
    for (; !found.empty(); found.pop()) {
      ids[i * k + found.size() - 1] = found.top().second;
    }
  }
  return 1;
}

extern "C" int peer_add(Peer* peer, const float* rows, int count) {
  peer->add(rows, count, 1);
  return 1;
}
