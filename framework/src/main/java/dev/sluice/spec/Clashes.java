package dev.sluice.spec;

import dev.sluice.error.Location;
import dev.sluice.error.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

/** Finds specs that would share a name or a sink. Both are at fault, as nothing says which came first. */
final class Clashes {
    private record Claim(int spec, String what, String key, Location at) {}

    private final List<Claim> claims = new ArrayList<>();

    /** Notes what the spec at {@code index} lays claim to. */
    void note(int index, Name name, Value sink, SinkSpec read) {
        claims.add(new Claim(index, "name", name.text(), name.at()));
        if (read.path() != null) {
            String path = read.path().replaceFirst("^file:/+", "/").replaceFirst("/+$", "");
            claims.add(new Claim(index, "sink path", path, own(sink.get("path"), name)));
        }
        if (read.table() != null) {
            claims.add(new Claim(
                    index, "sink table", read.table().toLowerCase(Locale.ROOT), own(sink.get("table"), name)));
        }
    }

    /** The problems of each spec, by its index. */
    Map<Integer, List<Problem>> problems() {
        Map<Integer, List<Problem>> problems = new HashMap<>();
        Map<String, Claim> first = new HashMap<>();
        BiConsumer<Claim, String> report =
                (claim, message) -> problems.computeIfAbsent(claim.spec(), spec -> new ArrayList<>())
                        .add(new Problem(claim.at(), message));
        for (Claim claim : claims) {
            Claim other = first.putIfAbsent(claim.what() + claim.key(), claim);
            if (other != null) {
                String shared = "The " + claim.what() + " '" + claim.key() + "' is also that of ";
                report.accept(claim, shared + other.at().file() + ". Give each pipeline its own.");
                report.accept(other, shared + claim.at().file() + ". Give each pipeline its own.");
            }
        }
        for (Claim claim : claims) {
            for (int slash = claim.key().indexOf('/', 1);
                    slash > 0;
                    slash = claim.key().indexOf('/', slash + 1)) {
                Claim outer = first.get(claim.what() + claim.key().substring(0, slash));
                if (outer != null) {
                    report.accept(
                            claim,
                            "The sink lies inside that of " + outer.at().file()
                                    + ", whose vacuum would delete it. Move one of them.");
                    report.accept(
                            outer,
                            "The sink holds that of " + claim.at().file()
                                    + ", which a vacuum would delete. Move one of them.");
                }
            }
        }
        return problems;
    }

    private static Location own(Value value, Name name) {
        return value.isInherited() ? name.at() : value.keyAt();
    }
}
