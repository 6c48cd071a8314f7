package fsmith;

import fsmith.format.LibraryFile;
import fsmith.format.MachineFormat;
import fsmith.format.WholeFiles;
import fsmith.model.BadInputException;
import fsmith.model.Counting;
import fsmith.model.Machine;
import fsmith.model.Model;
import fsmith.model.Network;
import fsmith.model.Position;
import fsmith.picture.Diagram;
import fsmith.template.Stamp;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** Writes results, and never over what cannot be made again. */
final class Saving {
  private Saving() {}

  static boolean isPicture(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".svg");
  }

  static void model(Path file, Inference inference) {
    Machine machine = inference.machine();
    Model model = inference.model() instanceof Network ? machine : inference.model();
    boolean picture = isPicture(file);
    if (model instanceof Counting && (picture || MachineFormat.of(file) != MachineFormat.JSON)) {
      throw new BadInputException(
          "a counting expression is no finite machine", "end the name in .json");
    }
    text(file, picture ? Diagram.of(machine) : MachineFormat.of(file).write(model, machine));
  }

  static void text(Path file, String text) {
    if (LibraryFile.isLibrary(file)) {
      throw new BadInputException(
          Position.of(file),
          "this is a library, and its observations would be lost",
          "choose another name, or delete the library first");
    }
    WholeFiles.write(Map.of(file, text));
  }

  /** Unless forced, replaces only files that are as they were generated. */
  static void generated(Map<Path, String> files, boolean force) {
    for (Path file : files.keySet()) {
      if (!force && !WholeFiles.existing(file).map(Stamp::isIntact).orElse(true)) {
        throw new BadInputException(
            Position.of(file),
            "fsmith did not generate this file, or it has been edited since",
            "choose another --name or --out, or add --force to replace it");
      }
    }
    WholeFiles.write(files);
  }
}
