// SymphonyQG, with 32 edges a node and three rounds at a beam of 200. It has only the Euclidean distance.

#include <qg/qg.hpp>
#include <qg/qg_builder.hpp>

#include "peer.h"

constexpr int DEGREE = 32;

struct Peer {
  size_t dimensions;
  symqg::QuantizedGraph graph;
};

int peer_builds() { return 1; }

int peer_searches() { return 1; }

int peer_build(const char* file, int, const float* rows, int count, int dimensions, int is_dot, int threads) {
  if (is_dot) {
    return 0;
  }
  symqg::QuantizedGraph graph(count, DEGREE, dimensions);
  symqg::QGBuilder(graph, 200, rows, threads).build(3);
  graph.save_index(file);
  return 1;
}

Peer* peer_open(const char* file, const float*, int count, int dimensions, int) {
  auto peer = new Peer{size_t(dimensions), symqg::QuantizedGraph(count, DEGREE, dimensions)};
  peer->graph.load_index(file);
  return peer;
}

int peer_search(Peer* peer, int, const float* queries, int count, int k, int effort, int, int32_t* ids) {
  peer->graph.set_ef(effort);
  for (int i = 0; i < count; i++) {
    peer->graph.search(queries + i * peer->dimensions, k, reinterpret_cast<uint32_t*>(ids + i * k));
  }
  return 1;
}
