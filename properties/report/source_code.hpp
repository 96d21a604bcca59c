// A case as source code, to paste into a bug report.
#pragma once

#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"
#include "properties/findings/failure.hpp"
#include "properties/programs/source_writing.hpp"

namespace c3::check {

/// What the subject was asked, in its language: Python, Perl, Solidity or JavaScript, and Python
/// for any other. Classes have their real names wherever the language allows it.
///
/// The code makes exactly the given `lookups`. Each prints the name of the class whose definition
/// it finds, or None. A single lookup uses the attribute x and is all that the program prints.
/// Several use x1, x2 and so on, and follow the orders of the classes that are asked about.
/// JavaScript has no multiple inheritance, so there the case is data; Solidity has no lookups.
///
/// It takes time linear in the size of the case and its lookups.
std::string hierarchy_code(const HierarchyCase& shown, const Features& features,
                           std::span<const Lookup> lookups);

/// A Python program that needs nothing else, and prints the scenario's trace.
std::string scenario_code(const Scenario& scenario, types::Version version);

/// The failing case as files that need nothing else; the first is the one to run or check. For a
/// checker or runtime they are what it was given. A hierarchy's lookups are the one that was
/// answered wrongly, or all if there was no answer.
std::vector<SourceFile> failure_files(const Failure& failure, const Features& features);

/// The size that reports give. For a checker or runtime it is the number of class statements in the
/// files, so a hierarchy's root does not count.
std::size_t classes_shown(const Case& failing, const Features& features);

/// The files as one text, in which several files have their names above them.
std::string failure_code(const Failure& failure, const Features& features);

}  // namespace c3::check
