trestle_library(trestle_ui
    SOURCES
        actions/action_table.cpp
        actions/command_search.cpp
        actions/edit_menu.cpp
        actions/file_menu.cpp
        actions/menus.cpp
        actions/select_menu.cpp
        actions/shortcut_editor.cpp
        actions/transform_menu.cpp
        actions/view_menu.cpp
        background_work.cpp
        comparison.cpp
        files/file_commands.cpp
        files/import_commands.cpp
        files/import_dialog.cpp
        files/output_commands.cpp
        files/recovery_keeper.cpp
        files/sharing_commands.cpp
        look/icons.cpp
        look/theme.cpp
        main_window.cpp
        panels/class_browser.cpp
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
        play/play_profiles.cpp
        play/player.cpp
        play/profile_dialog.cpp
        properties/property_editors.cpp
        properties/property_form.cpp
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
        application.cpp
    PUBLIC trestle_core trestle_render Qt6::Widgets
    PRIVATE trestle_icons Qt6::Svg
    HEADER widgets)
set_target_properties(trestle_ui PROPERTIES AUTOMOC ON)
if(NOT MSVC)
    # Nothing here is hot, and this halves its compile time.
    target_compile_options(trestle_ui PRIVATE $<$<CONFIG:Release>:-Og>)
endif()
