package dev.sluice.source;

import java.nio.file.Path;
import java.util.List;

class OracleTest extends DialectContract {
    @Override
    Origin open(Path folder) {
        return OtherServers.oracle();
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.read("oracle");
    }

    @Override
    String localTimeType() {
        return "DATE";
    }

    @Override
    String localTime(String text) {
        return "TIMESTAMP '" + text + "'";
    }

    /** Oracle allows no double quotation mark in a name. */
    @Override
    List<String> awkwardNames() {
        return super.awkwardNames().stream()
                .filter(name -> !name.contains("\""))
                .toList();
    }
}
