package dev.sluice.spec;

import dev.sluice.error.Location;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds the YAML files that paths stand for. */
final class SpecFiles {
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.ya?ml$");

    private SpecFiles() {}

    /** Each file once, in order. Hidden files and folders, and Delta tables, are not searched. */
    static List<Path> find(List<Path> paths, Problems problems) {
        Map<Path, Path> files = new LinkedHashMap<>();
        for (Path path : paths) {
            List<Path> found = Files.isDirectory(path) ? search(path, problems) : List.of(path);
            found.forEach(file -> files.putIfAbsent(file.toAbsolutePath().normalize(), file.normalize()));
        }
        return List.copyOf(files.values());
    }

    static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    private static List<Path> search(Path folder, Problems problems) {
        Set<Path> found = new TreeSet<>();
        try {
            Files.walkFileTree(
                    folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                            boolean skip = !inner.equals(folder)
                                    && (isHidden(inner) || Files.exists(inner.resolve("_delta_log")));
                            return skip ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            if (!isHidden(file)
                                    && EXTENSION.matcher(file.toString()).find()) {
                                found.add(file);
                            }
                            return FileVisitResult.CONTINUE;
                        }
                    });
            if (found.isEmpty()) {
                problems.add(new Location(folder.toString(), 1, 1), "This folder holds no .yaml or .yml file.");
            }
        } catch (IOException e) {
            problems.add(new Location(folder.toString(), 1, 1), "This folder cannot be searched: " + e);
        }
        return List.copyOf(found);
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }
}
