// faiss's inverted lists with 4-bit FastScan codes of two columns each, and a re-rank on the rows. It is tried with two
// numbers of lists and three depths of re-rank. Codes of residuals are left out, since they are slower on these sets.

#include <faiss/IndexFlat.h>
#include <faiss/IndexIVF.h>
#include <faiss/IndexRefine.h>
#include <faiss/index_factory.h>
#include <faiss/index_io.h>
#include <omp.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "peer.h"

constexpr int RERANK_FACTORS[] = {3, 5, 10};

struct Peer {
  faiss::IndexIVF* lists;
  faiss::IndexFlat* rows;
};

static faiss::MetricType metric(int is_dot) { return is_dot ? faiss::METRIC_INNER_PRODUCT : faiss::METRIC_L2; }

int peer_builds() { return 2; }

int peer_searches() { return std::size(RERANK_FACTORS); }

int peer_build(const char* file, int build, const float* rows, int count, int dimensions, int is_dot, int threads) {
  omp_set_num_threads(threads);
  int lists = 1 << (std::lround(std::log2(count) / 2) + 2 * build);
  std::string spec = "IVF" + std::to_string(lists) + ",PQ" + std::to_string(dimensions / 2) + "x4fs";
  std::unique_ptr<faiss::Index> index(faiss::index_factory(dimensions, spec.c_str(), metric(is_dot)));
  dynamic_cast<faiss::IndexIVF&>(*index).cp.max_points_per_centroid = 50;
  index->train(count, rows);
  index->add(count, rows);
  faiss::write_index(index.get(), file);
  return 1;
}

Peer* peer_open(const char* file, const float* rows, int count, int dimensions, int is_dot) {
  auto peer = new Peer{dynamic_cast<faiss::IndexIVF*>(faiss::read_index(file)), new faiss::IndexFlat(dimensions, metric(is_dot))};
  peer->rows->add(count, rows);
  return peer;
}

int peer_search(Peer* peer, int search, const float* queries, int count, int k, int effort, int is_batch, int32_t* ids) {
  omp_set_num_threads(1);
  peer->lists->nprobe = effort;
  faiss::IndexRefine refined(peer->lists, peer->rows);
  refined.k_factor = RERANK_FACTORS[search];
  std::vector<faiss::idx_t> found(size_t(count) * k);
  std::vector<float> distances(found.size());
  size_t step = is_batch ? count : 1;
  for (size_t first = 0; first < size_t(count); first += step) {
    refined.search(step, queries + first * peer->lists->d, k, &distances[first * k], &found[first * k]);
  }
  std::copy(found.begin(), found.end(), ids);
  return 1;
}
