package dev.sluice.source;

import java.nio.file.Path;
import java.util.List;

class MariaDbTest extends MySqlContract {
    @Override
    Origin open(Path folder) {
        return Origin.mariadb();
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.read("mysql-and-mariadb", "mariadb");
    }
}
