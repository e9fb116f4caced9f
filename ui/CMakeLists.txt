trestle_library(trestle_ui
    SOURCES
        actions/action_table.cpp
        actions/add_actions.cpp
        actions/array_dialog.cpp
        actions/bookmark_actions.cpp
        actions/build_menu.cpp
        actions/clipboard_actions.cpp
        actions/collision_actions.cpp
        actions/command_search.cpp
        actions/context_menu.cpp
        actions/edit_menu.cpp
        actions/file_menu.cpp
        actions/inspect_menu.cpp
        actions/menus.cpp
        actions/naming_actions.cpp
        actions/navigation_keys.cpp
        actions/resource_actions.cpp
        actions/select_menu.cpp
        actions/selection_commands.cpp
        actions/shortcut_editor.cpp
        actions/transform_menu.cpp
        actions/view_menu.cpp
        application.cpp
        background_work.cpp
        comparison.cpp
        files/archive_dialogs.cpp
        files/file_commands.cpp
        files/copy_dialog.cpp
        files/game_check.cpp
        files/import_commands.cpp
        files/import_dialog.cpp
        files/import_options.cpp
        files/opening_progress.cpp
        files/output_commands.cpp
        files/recovery_keeper.cpp
        files/sharing_commands.cpp
        look/icons.cpp
        look/style.cpp
        look/theme.cpp
        main_window.cpp
        manual_window.cpp
        panels/class_browser.cpp
        panels/class_thumbnails.cpp
        panels/class_view.cpp
        panels/compare_panel.cpp
        panels/display_panel.cpp
        panels/face_style_box.cpp
        panels/history_panel.cpp
        panels/node_tree.cpp
        panels/outliner.cpp
        panels/outliner_model.cpp
        panels/output_panel.cpp
        panels/panel_docks.cpp
        panels/probe_panel.cpp
        panels/problem_list.cpp
        panels/properties_panel.cpp
        panels/record_table.cpp
        panels/texture_browser.cpp
        play/play_profiles.cpp
        play/player.cpp
        play/profile_dialog.cpp
        properties/links_table.cpp
        properties/pairs_table.cpp
        properties/words_table.cpp
        properties/property_editors.cpp
        properties/property_form.cpp
        properties/readable_value.cpp
        properties/swatch_grid.cpp
        properties/value_label.cpp
        session.cpp
        settings.cpp
        start_page.cpp
        status_bar.cpp
        tool_bar.cpp
        viewport/level_overlays.cpp
        viewport/view_bar.cpp
        viewport/viewport_widget.cpp
        widgets/dialogs.cpp
        widgets/labels.cpp
        widgets/lod_preview.cpp
        widgets/notice_bar.cpp
        widgets/number_field.cpp
        widgets/text_table.cpp
    PUBLIC trestle_core trestle_render Qt6::Widgets
    PRIVATE trestle_icons
    HEADER widgets)
set_target_properties(trestle_ui PROPERTIES AUTOMOC ON)
if(NOT MSVC)
    # Nothing here is hot, and this halves its compile time.
    target_compile_options(trestle_ui PRIVATE $<$<CONFIG:Release>:-Og>)
endif()
if(TARGET Qt6::Svg)
    target_link_libraries(trestle_ui PRIVATE Qt6::Svg)
endif()
