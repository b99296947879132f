// nanoflann's KD-tree behind a C interface, with the dimension fixed at compile time. trees.py calls it.
#include <cstdint>
#include <nanoflann.hpp>
#include <type_traits>

struct Searchable {
    virtual ~Searchable() = default;
    virtual void search(const double* queries, int count, int k, uint32_t* ids, double* squares) const = 0;
};

template <int Dimensions>
struct Cloud {
    const double* rows;
    size_t size;

    size_t kdtree_get_point_count() const { return size; }
    double kdtree_get_pt(size_t row, size_t column) const { return rows[row * Dimensions + column]; }
    template <class Box>
    bool kdtree_get_bbox(Box&) const { return false; }
};

template <int Dimensions>
struct Tree : Searchable {
    // nanoflann recommends the simple adaptor for two and three dimensions, and the unrolled one above that.
    using Distance = std::conditional_t<(Dimensions <= 3), nanoflann::L2_Simple_Adaptor<double, Cloud<Dimensions>>,
                                        nanoflann::L2_Adaptor<double, Cloud<Dimensions>>>;

    Cloud<Dimensions> cloud;
    nanoflann::KDTreeSingleIndexAdaptor<Distance, Cloud<Dimensions>, Dimensions> index;

    Tree(const double* rows, size_t size, size_t leaf) : cloud{rows, size}, index(Dimensions, cloud, {leaf}) {}

    void search(const double* queries, int count, int k, uint32_t* ids, double* squares) const override {
        for (size_t i = 0; i < size_t(count); i++) {
            index.knnSearch(queries + i * Dimensions, k, ids + i * k, squares + i * k);
        }
    }
};

extern "C" {

// Null for a dimension that is not compiled in.
Searchable* tree_build(const double* rows, int size, int dimensions, int leaf) {
    switch (dimensions) {
        case 2: return new Tree<2>(rows, size, leaf);
        case 3: return new Tree<3>(rows, size, leaf);
        case 8: return new Tree<8>(rows, size, leaf);
        default: return nullptr;
    }
}

void tree_search(const Searchable* tree, const double* queries, int count, int k, uint32_t* ids, double* squares) {
    tree->search(queries, count, k, ids, squares);
}

void tree_free(Searchable* tree) { delete tree; }
}
