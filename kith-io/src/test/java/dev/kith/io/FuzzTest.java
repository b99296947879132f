package dev.kith.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages a sample of each parser's format. The answer must be rows, or one line that names the file. */
class FuzzTest {
    private static final String SYNTAX = "0123456789 \n\t,:{}[]\"'%#-e.";
    private static final int TRIES = 120;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "layouts/rows.arff",
                "layouts/rows.libsvm",
                "layouts/sparse.mtx",
                "layouts/rows.fbin",
                "layouts/rows.safetensors",
                "layouts/rows.feather",
                "layouts/batch-response.jsonl",
                "layouts/pandas-default.json",
                "layouts/postgres-copy.tsv",
                "layouts/sparse-bsr.npz",
                "rows/stream.arrows",
                "rows/dense.mtx",
                "rows/sparse-from-0.svm",
                "rows/pandas-split.json",
                "rows/pandas-table.json",
                "rows/response-base64.json",
                "rows/response-chroma.json",
                "rows/points.csv.bz2"
            })
    void damageGivesRowsOrAClearRefusal(String name) throws IOException {
        byte[] whole = Files.readAllBytes(Path.of("src/test/resources", name));
        Random random = new Random(name.hashCode());
        for (int i = 0; i < TRIES; i++) {
            byte[] bytes = Arrays.copyOf(whole, i % 4 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            for (int changes = i % 4; changes > 0; changes--) {
                bytes[random.nextInt(bytes.length)] = (byte)
                        (random.nextBoolean() ? random.nextInt() : SYNTAX.charAt(random.nextInt(SYNTAX.length())));
            }
            try {
                Table table = Table.read(new ByteArrayInputStream(bytes), name, ReadOptions.DEFAULT);
                assertThat(table.features(Roles.SEARCH).vectors().size()).isEqualTo(table.size());
                table.columns().forEach(Tables::texts);
            } catch (DataException e) {
                assertThat(e.getMessage()).startsWith(name).doesNotContain("\n");
            }
        }
    }
}
