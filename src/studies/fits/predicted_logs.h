#pragma once

#include "studies/fits/well_picture.h"
#include "wells/tops.h"

namespace memeplex {

// Gathers what `predict` finds into a composite log of each well, whatever files it comes in.
class PredictedLogs {
 public:
  static constexpr std::size_t kMostWells = 100;

  struct Source {
    const std::string& model;
    const std::vector<Variable>& variables;  // the study's, with the target last
    std::vector<std::size_t> inputs;         // those that the model reads
    const FieldFiles& field;
    const FileHints& hints;
  };

  // `curves` are those of a FinalModel after the target's name, at all rows of the part's file.
  void add(const Source& source, std::size_t well, std::size_t part,
           const std::vector<Curve>& curves);

  std::vector<Figure> figures() const;
  // The wells beyond the limit.
  std::size_t passed_over() const { return passed_over_.size(); }

  std::optional<Tops> tops;

 private:
  struct Gathered {
    WellPicture picture;  // its targets are not yet thinned
    double widest_step = 0;
  };

  std::map<std::size_t, Gathered> wells_;
  std::set<std::size_t> passed_over_;
};

}  // namespace memeplex
