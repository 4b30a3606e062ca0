package dev.sluice.source;

import java.nio.file.Path;
import java.util.List;

class MySqlTest extends MySqlContract {
    @Override
    Origin open(Path folder) {
        return OtherServers.mysql().beginningWith(Origin.MYSQL_PREAMBLE);
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.read("mysql-and-mariadb", "mysql");
    }
}
