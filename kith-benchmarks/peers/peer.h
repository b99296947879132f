// The C interface that NativeLibrary.java calls. Each native approximate peer is a shared library with these functions.
#pragma once

#include <cstdint>

struct Peer;

extern "C" {

// How many differently built indexes the peer wants to try, and how many ways it has to search each.
int peer_builds();
int peer_searches();

// Builds an index and saves it. Returns 0 if the peer has no such metric.
int peer_build(const char* file, int build, const float* rows, int count, int dimensions, int is_dot, int threads);

// Opens what was saved. The rows stay valid for as long as the process lives.
Peer* peer_open(const char* file, const float* rows, int count, int dimensions, int is_dot);

// Writes k ids for each query, on one thread, and in one call to the library if it has a call for batches.
int peer_search(Peer* peer, int search, const float* queries, int count, int k, int effort, int is_batch, int32_t* ids);

}
