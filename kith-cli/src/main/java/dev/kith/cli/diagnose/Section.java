package dev.kith.cli.diagnose;

import dev.kith.cli.report.Page;
import dev.kith.cli.report.ResultTable;
import java.util.List;
import java.util.function.Consumer;

/**
 * One measurement or experiment.
 *
 * @param meaning what it is and how to read it, for a newcomer
 * @param charts adds its pictures to a page
 */
record Section(String title, String meaning, List<ResultTable> grids, Consumer<Page> charts) {
    Section {
        grids = grids.stream().filter(grid -> !grid.isEmpty()).toList();
    }

    void addTo(Page page) {
        page.section(title).paragraph(meaning);
        charts.accept(page);
        for (ResultTable grid : grids) {
            page.table(grid.header(), grid.shown());
            grid.rest().forEach(page::paragraph);
        }
    }
}
