package dev.kith.spark;

/** How a join brings queries and stored rows together. Every plan gives the same exact result. */
public enum Plan {
    /** Whichever of the others suits the sizes and a sample of the data. */
    AUTO,

    /** Copies the stored rows to every executor. They must fit on the driver and on each executor. */
    BROADCAST_STORED,

    /** Copies the queries to every executor. They must fit on the driver and on each executor. */
    BROADCAST_QUERIES,

    /** Partitions the stored rows by space, and sends a query only to the partitions that may hold a neighbour. */
    SPACE,

    /** Searches every block of stored rows for every query of its group. */
    BLOCKS
}
